package hardware

import (
	"slices"

	"github.com/lvrender/lvrender/schemas/device"
)

// match pairs records by identity, and the rest by kernel name. It does not
// go by names once one has proved to have moved, here or, as distrust says, elsewhere.
//
// pairs leads from a new record to the known one, and unsure from one without a pair to those that it may be.
// renamed is whether a kernel name means one device here and another there.
func match(knownRecords, newRecords []*record, distrust, sameBoot bool) (pairs map[*record]*record, unsure map[*record][]*record, renamed bool) {
	if len(knownRecords) == 0 {
		return nil, nil, false
	}
	pairs, unsure = map[*record]*record{}, map[*record][]*record{}
	known, added := identifyAll(knownRecords), identifyAll(newRecords)
	candidates, claims := findCandidates(known, added)
	taken, byName := map[*identity]bool{}, map[string]*identity{}
	for _, k := range known {
		if byName[k.Name] == nil && k.Name != "" {
			byName[k.Name] = k
		}
	}
	var rest []*identity
	for _, a := range added {
		if c := candidates[a]; len(c) == 1 && claims[c[0]] == 1 {
			pairs[a.record], taken[c[0]] = c[0].record, true
			renamed = renamed || a.Name != "" && c[0].Name != "" && a.Name != c[0].Name
		} else {
			rest = append(rest, a)
		}
	}
	namesakes, left := map[*identity]*identity{}, map[string]int{}
	for _, a := range rest {
		left[family(a.Name)]++
		switch k := byName[a.Name]; {
		case k == nil:
		case taken[k], k.differs(a), len(candidates[a]) > 0 && !slices.Contains(candidates[a], k):
			renamed = true
		default:
			namesakes[a] = k
		}
	}
	for _, k := range known {
		if !taken[k] {
			left[family(k.Name)]++
		}
	}
	distrust = distrust || renamed
	for _, a := range rest {
		// The only device of its driver that is left on each side can have swapped names with no other.
		if k := namesakes[a]; k != nil && !taken[k] && (!distrust || left[family(a.Name)] == 2) {
			pairs[a.record], taken[k] = k.record, true
		}
	}
	for _, a := range rest {
		if pairs[a.record] != nil {
			continue
		}
		for _, k := range known {
			if !taken[k] && (distrust || !sameBoot || a.Name == "" || k.Name == "") && !k.differs(a) {
				unsure[a.record] = append(unsure[a.record], k.record)
			}
		}
	}
	return pairs, unsure, renamed
}

func identifyAll(records []*record) []*identity {
	identities := make([]*identity, len(records))
	for i, r := range records {
		identities[i] = identify(r)
	}
	return identities
}

// findCandidates returns, for each added record, the known ones that share its identity
// or else its slot, and for each known record how many have it as a candidate.
func findCandidates(known, added []*identity) (candidates map[*identity][]*identity, claims map[*identity]int) {
	index := map[string][]*identity{}
	for _, k := range known {
		has, _ := k.keys()
		for _, key := range append(has, k.slots...) {
			index[key] = append(index[key], k)
		}
	}
	candidates, claims = map[*identity][]*identity{}, map[*identity]int{}
	for _, a := range added {
		var found []*identity
		_, seeks := a.keys()
		seen := map[*identity]bool{}
		for _, keys := range [][]string{seeks, a.slots} {
			if len(found) > 0 {
				break
			}
			for _, key := range keys {
				for _, k := range index[key] {
					if !seen[k] && !k.differs(a) {
						found = append(found, k)
					}
					seen[k] = true
				}
			}
		}
		// The namespaces of an NVMe disk share its serial number.
		if sized := slices.DeleteFunc(slices.Clone(found), func(k *identity) bool { return !device.SameSize(&k.Disk, &a.Disk) }); len(sized) > 0 {
			found = sized
		}
		candidates[a] = found
		for _, k := range found {
			claims[k]++
		}
	}
	return candidates, claims
}
