apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: route-rules}
spec:
  description: What a route may ask for beyond a host and a prefix. Whoever extends this must honour or refuse each.
  extends: route-base
  params:
    exact: boolean | description="Match the path alone, and none below it."
    regex: string | minLength=1 maxLength=256 description="In place of path, a pattern in RE2 for the whole path."
    timeout: string | format=duration description="How long to wait for the workload's answer."
    rewrite: string | format=path description="What the workload sees in place of the prefix."
    redirect: string | format=url description="Where to send the client. With no path, it keeps the request's."
    redirectCode: integer | enum="301,302,307,308" description="The redirect's status. The default is 302."
    grpc: boolean | description="The requests are gRPC."
  settings:
    allowedAnnotations: >-
      []string | default=[] description="What a route's metadata.annotations may set. A key may end in *."
  let:
    paramsTakenOver: []
    ruleParams: >-
      ${["exact", "regex", "timeout", "rewrite", "redirect", "redirectCode", "grpc"].filter(name,
        name in params && params[name] != false && !(name in paramsTakenOver))}
    asks: ${ruleParams.transformMapEntry(i, name, {name:params[name]})}
    allowedKeys: >-
      ${resource.annotations.filter(key, settings.allowedAnnotations.exists(a,
        a == key || a.endsWith("*") && key.startsWith(a.substring(0, size(a) - 1))))}
    # No controller reads a key with no prefix.
    forbiddenKeys: ${resource.annotations.filter(key, key.contains("/") && !(key in allowedKeys))}
    annotationsOfRoute: ${allowedKeys.transformMapEntry(i, key, {key:resource.annotations[key]})}
    commonFaults:
    - when: ${size(forbiddenKeys) > 0}
      error: the Environment does not let a route set the annotation ${forbiddenKeys.join(" or ")}
      hint: list it in ${namespaceSetting.replace(".namespace", ".allowedAnnotations")}
    - when: ${!workload.profile.routing && ruleParams.exists(name, name != "grpc")}
      error: the profile ${workload.profile.name} serves its own routes, and has no ${ruleParams.join(" or ")}
      hint: remove it, or use the profile deployment
    refusesRule: >-
      ${(commonFaults + (workload.profile.routing ? faultsOfRule : [])).exists(f, f.when && fail(f.error, f.hint))}
    commonRule: '${asks.merge({?"tls": params.?tls, "annotations": annotationsOfRoute})}'
  contributes:
    # Whoever extends this sets isOrdinary, faultsOfRule and controllersRule. An ordinary route evaluates no other let.
    route:
      rule: >-
        ${isOrdinary || refusesRule ? omit() : commonRule.merge(workload.profile.routing ? controllersRule : {})}
