package provider

import "cmp"

// Route is a way in from outside the cluster.
type Route struct {
	Host string `json:"host" shape:"required=true format=hostname"`
	Path string `json:"path" shape:"required=true"`
	TLS  bool   `json:"tls" doc:"Whether it needs a certificate for its host."`
	Rule *Rule  `json:"rule" doc:"What else there is to it. An ordinary route may have none."`
}

// Asks returns the route's rule, which is empty for an ordinary route.
func (r Route) Asks() Rule {
	if r.Rule == nil {
		return Rule{}
	}
	return *r.Rule
}

func (r Route) String() string { return r.Host + cmp.Or(r.Asks().Regex, r.Path) }

// Rule is what a route asks for beyond a host and a prefix, and what its controller makes of that.
type Rule struct {
	Exact        bool              `json:"exact" doc:"It takes no path below its own."`
	Regex        string            `json:"regex" doc:"A pattern for the whole path."`
	Timeout      string            `json:"timeout"`
	Rewrite      string            `json:"rewrite" doc:"What replaces the prefix."`
	Redirect     string            `json:"redirect" doc:"The URL that it answers with."`
	RedirectCode int               `json:"redirectCode"`
	GRPC         bool              `json:"grpc"`
	TLS          *bool             `json:"tls" doc:"What the Score file says of TLS, if anything."`
	Annotations  map[string]string `json:"annotations" doc:"The route's own, for its object."`

	Port         int          `json:"port" doc:"The Service's port."`
	Patterns     bool         `json:"patterns" doc:"It makes its controller read every path of its host as a pattern."`
	Apart        string       `json:"apart" doc:"Why it can only share its host with routes that say the same."`
	Balancer     *Balancer    `json:"balancer" doc:"Its load balancer. Two on one host are a warning."`
	SharesObject []any        `json:"sharesObject" doc:"If set, the workload's routes on its host become one object, and must agree on this list."`
	Weighted     *RouteObject `json:"weighted" doc:"Its object, if that leads to workload.address.canary too."`
}

// Balancer is what gives a route its address.
type Balancer struct {
	Name       string `json:"name" shape:"required=true"`
	Order      int    `json:"order" doc:"It tries the objects of its routes from the lowest order up, and takes the first match."`
	Object     string `json:"object" doc:"The name that decides between objects of one order."`
	HowToShare string `json:"howToShare" doc:"The hint when a host has two balancers."`
	HowToOrder string `json:"howToOrder" doc:"The hint when a route is hidden by one that is tried before it."`
}

// RouteObject is the object that a route becomes.
type RouteObject struct {
	Kind string `json:"kind" shape:"required=true"`
	Name string `json:"name" shape:"required=true"`
}

// Routed is a Route among the others of its host.
type Routed struct {
	Route
	Owner          Owner    `json:"owner" doc:"The first route with TLS on the same host, which asks for the certificate."`
	NamespaceOwner Owner    `json:"namespaceOwner" doc:"The first such route in the workload's own namespace."`
	PatternsOnHost bool     `json:"patternsOnHost" doc:"Whether a route on its host has rule.patterns."`
	Plain          bool     `json:"plain" doc:"Whether it has neither a rule nor patternsOnHost."`
	MakesObject    bool     `json:"makesObject" doc:"false if an earlier route's object serves it."`
	SharesWith     []string `json:"sharesWith" doc:"The keys of the routes that its object serves, its own first."`
}

// Owner identifies a route.
type Owner struct {
	Workload  string `json:"workload"`
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
}
