- name: a pattern or an enum on a list or a map holds for each item
  blueprints:
    thing:
      provides: {resource: thing}
      params: {names: '[]string | pattern="^[a-z]+$"', sizes: 'map[string]string | enum="small,large"'}
  workloads:
    web:
      resources:
        good: {type: thing, params: {names: [a], sizes: {a: small}}}
        name: {type: thing, params: {names: [a, "b; c"]}} # here
        size: {type: thing, params: {sizes: {a: huge}}} # here
  errors: [text that matches, '"huge"']
