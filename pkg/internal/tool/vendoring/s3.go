package vendoring

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	signer "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/smithy-go/encoding/httpbinding"
	"github.com/aws/smithy-go/logging"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// s3Object is a source of the form s3://BUCKET/KEY?region=REGION.
//
// It is read with one signed GET, and AWS's library only finds the credentials and signs. A whole S3 client
// would slow the start of every render.
type s3Object struct{ bucket, key, region string }

func parseS3(source string) (s3Object, error) {
	address, queryText, _ := strings.Cut(strings.TrimPrefix(source, "s3://"), "?")
	query := parseQuery(queryText)
	for _, key := range manifest.Keys(query) {
		if key != "region" {
			return s3Object{}, hints.Add(fmt.Errorf("its query has the unknown key %q", key), "it takes only region")
		}
	}
	bucket, key, _ := strings.Cut(address, "/")
	return s3Object{bucket: bucket, key: key, region: query["region"]}, nil
}

func fetchS3(ctx context.Context, source string, into *collection) error {
	object, err := parseS3(source)
	if err != nil {
		return err
	}
	return object.fetch(ctx, into)
}

func (o s3Object) fetch(ctx context.Context, into *collection) error {
	if o.bucket == "" || o.key == "" || strings.HasSuffix(o.key, "/") {
		return hints.Add(errors.New("it names no object"), "write s3://BUCKET/KEY, for an archive or a YAML file")
	}
	settings, err := config.LoadDefaultConfig(ctx,
		config.WithRegion(o.region),
		config.WithDefaultRegion("us-east-1"),
		config.WithEC2IMDSClientEnableState(imds.ClientDisabled),
		config.WithLogger(logging.Nop{}))
	if err != nil {
		return fmt.Errorf("cannot read your AWS settings: %w", err)
	}
	response, err := o.get(ctx, settings)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	// S3 names the bucket's region when it refuses a request for another.
	actual := response.Header.Get("X-Amz-Bucket-Region")
	if response.StatusCode != http.StatusOK && actual != "" && actual != settings.Region {
		settings.Region = actual
		again, err := o.get(ctx, settings)
		if err != nil {
			return err
		}
		defer func() { _ = again.Body.Close() }()
		return o.add(again, into)
	}
	return o.add(response, into)
}

func (o s3Object) add(response *http.Response, into *collection) error {
	err := into.addResponse(o.key, response)
	if response.StatusCode == http.StatusForbidden {
		return hints.Add(err, "check AWS_PROFILE or AWS_ACCESS_KEY_ID; S3 may also answer so for a missing object")
	}
	return err
}

func (o s3Object) get(ctx context.Context, settings aws.Config) (*http.Response, error) {
	address, err := o.address(endpointOf(ctx, settings), settings.Region)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), http.NoBody)
	if err != nil {
		return nil, err
	}
	if err := sign(request, settings); err != nil {
		return nil, err
	}
	// A signature holds for one address, and the session's token must not reach another.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := http.Client{Timeout: fetchTimeout, CheckRedirect: stay}
	if custom, ok := settings.HTTPClient.(interface{ GetTransport() *http.Transport }); ok {
		client.Transport = custom.GetTransport() // it trusts AWS_CA_BUNDLE
	}
	return client.Do(request)
}

// endpointOf returns the server that the user has set in place of AWS's, or "".
func endpointOf(ctx context.Context, settings aws.Config) string {
	if ignore, _, _ := config.GetIgnoreConfiguredEndpoints(ctx, settings.ConfigSources); ignore {
		return ""
	}
	var fromVariables, fromFile string
	for _, source := range settings.ConfigSources {
		switch source := source.(type) {
		case config.EnvConfig:
			forS3, _, _ := source.GetServiceBaseEndpoint(ctx, "S3")
			fromVariables = cmp.Or(forS3, source.BaseEndpoint)
		case config.SharedConfig:
			forS3, _, _ := source.GetServiceBaseEndpoint(ctx, "S3")
			fromFile = cmp.Or(forS3, source.BaseEndpoint)
		}
	}
	return cmp.Or(fromVariables, fromFile)
}

// address returns the object's URL at endpoint, or at AWS if that is "".
func (o s3Object) address(endpoint, region string) (*url.URL, error) {
	if !isHostLabel(region) {
		return nil, fmt.Errorf("%q is not the name of a region", region)
	}
	domain := "amazonaws.com"
	if strings.HasPrefix(region, "cn-") {
		domain = "amazonaws.com.cn"
	}
	address, err := url.Parse(cmp.Or(endpoint, "https://s3."+region+"."+domain))
	if err != nil || checkScheme(address) != nil {
		return nil, fmt.Errorf("the S3 endpoint %s is not an https:// URL", withoutPassword(endpoint))
	}
	// AWS wants the bucket in the host name, but its certificate covers no name with a dot.
	if endpoint == "" && isHostLabel(o.bucket) {
		address.Host = o.bucket + "." + address.Host
		address.Path = "/" + o.key
	} else {
		address.Path = strings.TrimSuffix(address.Path, "/") + "/" + o.bucket + "/" + o.key
	}
	address.RawPath = httpbinding.EscapePath(address.Path, false) // S3 escapes more than Go does, such as +
	return address, nil
}

func isHostLabel(text string) bool {
	return text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// sign adds the user's credentials to a request. With none, it stays anonymous, as a public bucket allows.
func sign(request *http.Request, settings aws.Config) error {
	// The machine's own role is the library's last resort, so it means that nothing else was found.
	if aws.IsCredentialsProvider(settings.Credentials, (*ec2rolecreds.Provider)(nil)) {
		return nil
	}
	credentials, err := settings.Credentials.Retrieve(request.Context())
	if err != nil {
		return fmt.Errorf("cannot get your AWS credentials: %w", err)
	}
	emptyBody := fmt.Sprintf("%x", sha256.Sum256(nil))
	request.Header.Set("X-Amz-Content-Sha256", emptyBody)
	escapeOnce := func(options *signer.SignerOptions) { options.DisableURIPathEscaping = true }
	return signer.NewSigner(escapeOnce).
		SignHTTP(request.Context(), credentials, request, emptyBody, "s3", settings.Region, time.Now())
}
