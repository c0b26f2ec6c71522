package compose

import (
	"github.com/score-krm/score-krm/pkg/internal/base/value"
)

// noteExternalSecrets notes the Secrets that placeholders have read from resources which may not make them here.
func (c *composer) noteExternalSecrets() {
	for _, read := range c.Usage.Reads {
		if c.Needs[read.Key].External {
			c.noteExternal(read.Text)
		}
	}
}

// noteExternal takes every text in data for a name that may be made elsewhere.
func (c *composer) noteExternal(data any) {
	switch v := data.(type) {
	case string:
		c.External[v] = true
	case []any:
		for _, item := range v {
			c.noteExternal(item)
		}
	case map[string]any:
		for _, item := range v {
			c.noteExternal(item)
		}
	case value.Text:
		for _, part := range v {
			switch reference := part.(type) {
			case value.ClusterSecret:
				c.External[reference.Name] = true
			case value.ConfigKey:
				c.External[reference.Name] = true
			}
		}
	}
}
