package alike

import "strings"

// dictionary finds any of thousands of words in one pass over a text.
type dictionary struct {
	words   map[string]bool
	longest int
}

func newDictionary(words []string) dictionary {
	var d dictionary
	if len(words) > 0 {
		d.words = map[string]bool{}
	}
	for _, word := range words {
		d.words[word], d.longest = true, max(d.longest, len(word))
	}
	return d
}

// replace replaces each word that has no letter or digit next to it, as in data-WORD.yaml. The longest wins.
func (d dictionary) replace(text string, with func(word string) string) string {
	if d.longest == 0 {
		return text
	}
	var out strings.Builder
	for start := 0; start < len(text); {
		end := start
		if !alphanumeric(text, start-1) {
			end = min(start+d.longest, len(text))
		}
		for end > start && (alphanumeric(text, end) || !d.words[text[start:end]]) {
			end--
		}
		if end > start {
			out.WriteString(with(text[start:end]))
			start = end
		} else {
			out.WriteByte(text[start])
			start++
		}
	}
	return out.String()
}

// find returns the words that replace would replace.
func (d dictionary) find(text string) (found []string) {
	d.replace(text, func(word string) string {
		found = append(found, word)
		return word
	})
	return found
}

func alphanumeric(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
