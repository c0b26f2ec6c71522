package provisioner

import (
	"crypto/sha256"
	"fmt"
)

// alphabets has the characters of each random function. They are in lower case, so that a draw fits in a name.
var alphabets = map[string]string{
	"randAlpha":    "abcdefghijklmnopqrstuvwxyz",
	"randAlphaNum": "abcdefghijklmnopqrstuvwxyz0123456789",
	"randNumeric":  "0123456789",
}

// passwordLength is the shortest draw that is taken for a password. The public provisioners draw
// 6 to 8 characters for a name, and 16 or more for a password.
const passwordLength = 12

// shortestFound is the shortest draw that is looked for in text. Anything shorter is found by chance.
const shortestFound = 4

// draws stand in for the random functions, in one template. Anyone can compute them.
// Names depend on them, so the way in which they are computed can never change.
type draws struct {
	seed string
	made []string
}

func (d *draws) next(alphabet string, length int) (string, error) {
	if length >= passwordLength {
		return "", ownError{secretError(fmt.Sprintf("it draws %d random characters", length))}
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", d.seed, len(d.made)))
	var text []byte
	for _, b := range sum[:max(length, 0)] {
		text = append(text, alphabet[int(b)%len(alphabet)])
	}
	d.made = append(d.made, string(text))
	return string(text), nil
}

// guidOf returns a hash in the form of a random UUID.
func guidOf(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	sum[6] = sum[6]&0x0f | 0x40 // the version, 4
	sum[8] = sum[8]&0x3f | 0x80 // the variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
