//go:build cluster

package cluster

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

func TestVariablesArgumentsAndFilesArriveExactly(t *testing.T) {
	a := newApp(t, `
apiVersion: score.dev/v1b1
metadata: {name: app}
containers:
  main:
    image: IMAGE
    command: [sh, -c, 'trap exit TERM; sleep 3600 & wait', first]
    args: ["two words", "", "${metadata.name}", "${resources.keys.token}", "${HOME}"]
    variables:
      DOLLARS: 'a$$b $(PLAIN) $${literal} end$'
      PLAIN: "1.10"
      LINES: "one\n\ttwo \"quoted\" é 日本\n"
      SECRET: ${resources.keys.token}
      MIXED: "$$(before) ${resources.keys.token} after"
    files:
      /etc/app/text: {content: "name: ${metadata.name}\r\n\tno end"}
      /etc/app/raw: {content: "${not.expanded} $$", noExpand: true}
      /etc/app/bytes: {binaryContent: AP8KgA==}
      /etc/app/run: {content: "x", mode: "0755"}
      /etc/app/secret: {content: "${resources.keys.token}"}
resources:
  keys: {type: secret, params: {path: app/keys}}
`)
	a.deploy()
	const token = "from the store: app/keys#token"
	environment := strings.Split(a.in("app", "cat /proc/1/environ"), "\x00")
	assert.Subset(t, environment, []string{
		"DOLLARS=a$b $(PLAIN) ${literal} end$",
		"PLAIN=1.10",
		"LINES=one\n\ttwo \"quoted\" é 日本\n",
		"SECRET=" + token,
		"MIXED=$(before) " + token + " after",
	})
	arguments := strings.Split(strings.TrimSuffix(a.in("app", "cat /proc/1/cmdline"), "\x00"), "\x00")
	assert.Equal(t, []string{"first", "two words", "", "app", token, "${HOME}"}, arguments[3:])
	for file, content := range map[string]string{
		"text":   "name: app\r\n\tno end",
		"raw":    "${not.expanded} $$",
		"bytes":  "\x00\xff\n\x80",
		"secret": token,
	} {
		assert.Equal(t, content, a.in("app", "cat /etc/app/"+file))
	}
	assert.Equal(t, "755\n", a.in("app", "stat -c %a /etc/app/run"))
}

func TestContainersStartInTheOrderOfBefore(t *testing.T) {
	// The proxy only answers after a while, and setup has one try.
	a := newApp(t, `
apiVersion: score.dev/v1b1
metadata: {name: app}
containers:
  proxy:
    image: IMAGE
    command: [sh, -c, 'trap exit TERM; sleep 3; httpd -f -p 9000 -h /www & wait']
    readinessProbe: {httpGet: {path: /, port: 9000}}
    before: {setup: {ready: healthy}}
  setup:
    image: IMAGE
    command: [sh, -c, 'wget -q -O /work/answer http://127.0.0.1:9000 || echo too early > /work/answer']
    volumes: {/work: {source: "${resources.work}"}}
    before: {main: {ready: complete}}
  main:
    image: IMAGE
    command: [sh, -c, 'cp /work/answer /tmp/at-start; trap exit TERM; sleep 3600 & wait']
    readinessProbe: {exec: {command: [test, -f, /tmp/at-start]}}
    volumes: {/work: {source: "${resources.work}"}}
resources:
  work: {type: volume, class: ephemeral}
`)
	a.deploy()
	assert.Equal(t, "hello", a.in("app", "cat /tmp/at-start"))
}

func TestRestrictedPodsRunInARestrictedNamespace(t *testing.T) {
	a := newApp(t, `
apiVersion: score.dev/v1b1
metadata:
  name: app
  platform: {security: {podSecurity: restricted, readOnlyRootFilesystem: true}}
containers:
  main: {image: IMAGE, volumes: {/data: {source: "${resources.data}"}}}
resources:
  data: {type: volume}
`)
	a.kubectl("label", "namespace", a.namespace, "pod-security.kubernetes.io/enforce=restricted")
	a.deploy()
	process := a.in("app", "cat /proc/1/status")
	for _, line := range []string{"Uid:\t1000", "CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2"} {
		assert.Contains(t, process, line)
	}
	assert.Equal(t, "written\n", a.in("app", "touch /tmp/a /data/a && echo written"))
	assert.Contains(t, a.in("app", "touch /www/a 2>&1 || true"), "Read-only file system")
}

// testRedis serves the type redis with the tests' image.
const testRedis = `
---
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: test}
spec: {settings: {redis: {image: IMAGE}}}
`

func TestRedisAsksForItsPassword(t *testing.T) {
	a := newApp(t, `
apiVersion: score.dev/v1b1
metadata: {name: app}
containers:
  main: {image: IMAGE, variables: {URL: "${resources.cache.connection_string}", HOST: "${resources.cache.host}"}}
resources:
  cache: {type: redis}
`+testRedis)
	a.deploy()
	a.awaitConnects(true, "app", "app-cache", 6379)
	assert.Equal(t, "PONG\n", a.in("app", `redis-cli -u "$URL" ping`))
	assert.Contains(t, a.in("app", `redis-cli -h "$HOST" ping`), "NOAUTH")
	assert.Contains(t, a.in("app", `redis-cli -h "$HOST" auth wrong`), "WRONGPASS")
}

func TestEachDeclaredCallerConnectsAndNoOtherDoes(t *testing.T) {
	calls := map[string][]string{"web": {"api"}, "api": {"ledger"}, "admin": {"api", "ledger"}, "ledger": nil}
	documents := `
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: test}
spec: {defaults: {security: {isolate: true}}}
`
	for name, targets := range calls {
		documents += "---\napiVersion: score.dev/v1b1\nmetadata: {name: " + name + "}\n" +
			"containers: {main: {image: IMAGE}}\nservice: {ports: {http: {port: 80, targetPort: 8080}}}\nresources:\n"
		for _, target := range targets {
			documents += "  " + target + ": {type: service}\n"
		}
	}
	a := newApp(t, documents)
	a.deploy()
	for caller, targets := range calls {
		for target := range calls {
			if target != caller {
				a.awaitConnects(slices.Contains(targets, target), caller, target, 80)
			}
		}
	}
}

func TestTheTutorialsServiceAnswers(t *testing.T) {
	a := newApp(t, "")
	_, err := a.scoreKRM("init", "shop", "--name=shop", "--image="+image, "--with=postgres,volume")
	require.NoError(t, err)
	built, err := a.scoreKRM("build", "shop/overlays/dev", "--namespace="+a.namespace)
	require.NoError(t, err)
	a.apply(testkit.Parse(t, built)...)

	a.awaitConnects(true, "shop", "shop", 80)
	assert.Equal(t, "hello", a.in("shop", "wget -q -O- http://shop"))
	assert.Regexp(t, `^postgresql://app:\w+@shop-db-rw\.`, a.in("shop", `echo "$DATABASE_URL"`))
	assert.Equal(t, "written\n", a.in("shop", "touch /data/a && echo written"), "the image is not root")
}
