package publish

import "strings"

// Kro and kubebuilder name a resource with the library flect. We cannot link that, since it reads files from the
// working directory as a program starts. These rules give its results, odd ones too, for all but rare Latin words.
const (
	// wholeWords are irregular only when they are the whole kind.
	wholeWords = "alias:aliases axis:axes die:dice ox:oxen ssh:sshs"

	// endings are written as singular:plural. The longest that fits a kind wins. One with no colon stays as it is.
	endings = "s ss:sses us:uses x:xes ch:ches sh:shes ez:ezzes iz:izzes tz:tzes zz:zzes " +
		"y:ies ay:ays ey:eys oy:oys uy:uys quy:quies " +
		"o:oes io:ios lo:los oo:oos to:tos ano:anos potato:potatoes tomato:tomatoes " +
		"fe:ves lf:lves rf:rves eaf:eaves oaf:oaves dwarf:dwarfs thief:thieves " +
		"child:children person:people man:men human:humans foot:feet tooth:teeth goose:geese mouse:mice " +
		"index:indices apex:apices codex:codices vertex:vertices vortex:vortices " +
		"trix:trices appendix:appendices helix:helices radix:radices " +
		"ysis:yses basis:bases crisis:crises genesis:geneses gnosis:gnoses kinesis:kineses mesis:meses " +
		"ellipsis:ellipses oasis:oases opsis:opses resis:reses thesis:theses " +
		"cactus:cacti corpus:corpora focus:foci locus:loci nucleus:nuclei radius:radii " +
		"criterion:criteria lexicon:lexica phenomenon:phenomena eau:eaux bureau:bureaus " +
		"ium:ia dum:da atum:ata antum:anta entum:enta imum:ima trum:tra stadium:stadiums " +
		"agenda:agendas formula:formulas quota:quotas " +
		// Words that do not change, and endings that are taken for a plural already.
		"aircraft beef bison deer equipment fish information money police rice salmon sheep shrimp tuna " +
		"children feet men mice people eaux ia da ea oa ata eta ita ota uta cta anta enta ela ila ola ula yla lla " +
		"ima bra cra tra erna gna ova sera tera"
)

// plural returns the name of a kind's resource.
func plural(kind string) string {
	name := strings.ToLower(kind)
	for rule := range strings.FieldsSeq(wholeWords) {
		if one, many, _ := strings.Cut(rule, ":"); one == name {
			return many
		}
	}
	longest := 0
	result := name + "s"
	for rule := range strings.FieldsSeq(endings) {
		one, many, changes := strings.Cut(rule, ":")
		if !changes {
			many = one
		}
		if stem, fits := strings.CutSuffix(name, one); fits && len(one) > longest {
			longest = len(one)
			result = stem + many
		}
	}
	return result
}
