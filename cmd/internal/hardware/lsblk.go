package hardware

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// row is one device as lsblk -J prints it, with any of its columns.
type row struct {
	Name, KName, PKName, Path, Type, State   cell
	Model, Vendor, Serial, WWN               cell
	FSType, PTType, PTUUID, Label, PartLabel cell
	UUID, PartUUID, PartType                 cell
	Size, Rota, RO, RM, MountPoint           cell

	MajMin      cell `json:"maj:min"`
	IDLink      cell `json:"id-link"`
	MountPoints []cell
	Children    []*row
}

// cell is the value of a column as text. It is known if the column is there, even as null.
// Up to util-linux 2.32 every value is a string, and later ones have numbers and booleans.
type cell device.Text

// UnmarshalJSON takes any scalar.
func (c *cell) UnmarshalJSON(data []byte) error {
	c.Known = true
	switch data[0] {
	case 'n':
	case '{', '[':
		return errors.New("a column has a list or an object where lsblk prints one value")
	case '"':
		// The decoder has checked the string, and few have an escape to undo.
		if c.Value = string(data[1 : len(data)-1]); strings.Contains(c.Value, `\`) {
			_ = json.Unmarshal(data, &c.Value)
		}
		c.Value = strings.TrimSpace(c.Value)
	default:
		c.Value = string(data)
	}
	return nil
}

func (c cell) truth(column string) (device.Truth, error) {
	if c.Value == "" {
		return device.Unknown, nil
	}
	value, err := strconv.ParseBool(c.Value)
	if err != nil {
		return device.Unknown, fmt.Errorf("has %q as its %s, which is neither true nor false", c.Value, column)
	}
	return device.Is(value), nil
}

var roundedSize = lazy.Regexp(`^(\d+(?:[.,]\d{1,2})?) ?([BKMGTPE])(?:iB)?$`)

// size reads bytes, or a size such as 111.8G or 111,8G, which lsblk prints without -b.
func (c cell) size() (size, sizeError int64, err error) {
	if size, err := strconv.ParseInt(cmp.Or(c.Value, "0"), 10, 64); err == nil && size >= 0 {
		return size, 0, nil
	}
	number, unit := c.Value, 1.0
	if parts := roundedSize().FindStringSubmatch(c.Value); parts != nil {
		number, unit = strings.Replace(parts[1], ",", ".", 1), math.Pow(1024, float64(strings.Index("BKMGTPE", parts[2])))
	}
	// A tool that rewrites JSON may print bytes as 4.294967296e+11.
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || !(value >= 0 && value*unit < 1<<62) || unit == 1 && value != math.Trunc(value) {
		return 0, 0, fmt.Errorf("has %q as its size, which is neither bytes nor a size such as 111.8G", c.Value)
	}
	// Old versions take 1024ths for thousandths, so the decimal can be off by more than a half.
	return int64(value * unit), int64(unit / 10), nil
}

// typeName matches a device's type in lower case, such as disk, raid10 or mo-disk.
var typeName = lazy.Regexp(`^[a-z0-9_-]*$`)

const lsblkAgain = `save the output of "lsblk -J -O -b" again`

// readLsblk reads the JSON of lsblk, and a listing that follows it. warned is whether lsblk said that it left out a device.
func (c *contents) readLsblk(path string, text []byte, warned bool) error {
	at := func(offset int64) finding.Place {
		return finding.Place{File: path, Line: bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) + 1}
	}
	// lsblk writes some bytes as \x20, and old versions do not escape the backslash.
	if bytes.Contains(text, []byte(`\x`)) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(`\\`), []byte(`\u005c`)), []byte(`\x`), []byte(`\u005cx`))
	}
	var output struct {
		BlockDevices []*row
		SavedAfter   []string
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(&output)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fault("syntax", at(syntax.Offset), "is not valid JSON: "+err.Error(), lsblkAgain)
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		return cutOff(at(int64(len(text))), "the JSON of lsblk does not end")
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault("wrong-type", at(mismatch.Offset), fmt.Sprintf("has a JSON %s where lsblk prints none", mismatch.Value), lsblkAgain)
	}
	t := &tree{byName: map[string]*branch{}}
	if err == nil {
		err = t.add(output.BlockDevices, nil, 0)
	}
	if err == nil && len(t.branches) == 0 {
		err = errors.New("lists no block device")
	}
	if err != nil {
		return fault("invalid-value", finding.Place{File: path}, err.Error(), lsblkAgain)
	}
	s := &source{format: lsblk, label: path, place: finding.Place{File: path}, names: []string{nodeOfFile(path)}, savedAfter: output.SavedAfter}
	t.fill(s, warned, &c.notes)
	c.sources = append(c.sources, s)

	rest := text[decoder.InputOffset():]
	switch start := bytes.TrimSpace(rest); {
	case len(start) == 0:
		return nil
	case isListing(start):
		return c.readListing(path, append(bytes.Repeat([]byte("\n"), at(decoder.InputOffset()).Line-1), rest...))
	default:
		return fault("syntax", at(int64(len(text)-len(bytes.TrimLeft(rest, " \t\n")))), "goes on after the JSON of lsblk, which does not say what node it is from",
			"save each node's output in a file of its own, named NODE.json")
	}
}

// record returns what the row tells by itself. parent is nil at the top of the tree and in a flat list.
func (r *row) record(parent *branch) (*record, error) {
	d := &record{Disk: device.Disk{
		Type: strings.ToLower(r.Type.Value), Model: device.Text(r.Model), Vendor: device.Text(r.Vendor), Serial: told(r.Serial.Value),
		WWN: device.Text(r.WWN), Filesystem: device.Text(r.FSType), PartLabel: device.Text(r.PartLabel), PartitionTable: device.Text(r.PTType),
		PartType: r.PartType.Value,
	}}
	if r.State.Known {
		d.Suspended = device.Is(r.State.Value == "suspended")
	}
	if strings.HasSuffix(r.State.Value, "offline") || r.State.Value == "dead" {
		d.Offline = device.Yes
	}
	for _, mount := range append(r.MountPoints, r.MountPoint) {
		if mount.Value != "" && (len(d.MountPoints) == 0 || mount != r.MountPoint || len(r.MountPoints) == 0) {
			d.MountPoints = append(d.MountPoints, mount.Value)
		}
	}
	if r.name(d, parent); d.Name == "" && len(d.Links) == 0 {
		return nil, errors.New("has a device with no name, kname or path")
	}
	var errs [5]error
	if !typeName().MatchString(d.Type) {
		errs[4] = fmt.Errorf("has %q as its type, which lsblk does not print", r.Type.Value)
	}
	d.Size, d.SizeError, errs[0] = r.Size.size()
	d.Empty = d.Size == 0 && r.Size.Value != ""
	d.Rotational, errs[1] = r.Rota.truth("rota")
	d.ReadOnly, errs[2] = r.RO.truth("ro")
	d.Removable, errs[3] = r.RM.truth("rm")
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, fmt.Errorf("the device %s %w", d, err)
	}
	return d, nil
}

// name sets the kernel name and the links that the row gives. NAME is the kernel name,
// except that for a device-mapper device it is the name under /dev/mapper.
func (r *row) name(d *record, parent *branch) {
	name, mapped := strings.CutPrefix(cmp.Or(r.Name.Value, r.Path.Value), mapper+"/")
	name = strings.TrimPrefix(name, "/dev/")
	d.Name = strings.TrimPrefix(r.KName.Value, "/dev/")
	if d.Name != "" {
		mapped = family(d.Name) == "dm"
	} else if !device.IsKernelName("/dev/"+name) && name != "" {
		mapped = mapped || d.Mapped() || strings.HasPrefix(r.Path.Value, mapper+"/") ||
			parent != nil && (parent.Mapped() && d.Type == "part" || d.Type == "" && family(name) != "bcache" && family(name) != "drbd")
	}
	if !mapped {
		d.Name = cmp.Or(d.Name, name)
		d.Type = cmp.Or(d.Type, typeOfName(d.Name))
		return
	}
	if _, minor, ok := strings.Cut(r.MajMin.Value, ":"); ok && d.Name == "" {
		d.Name = "dm-" + minor
	}
	if name == "" || name == d.Name {
		return
	}
	d.addLink(mapper + "/" + name)
	// LVM joins the group and the volume with a hyphen, and doubles the hyphens in each.
	if parts := strings.Split(strings.ReplaceAll(name, "--", "/"), "-"); d.Type == "lvm" && len(parts) == 2 {
		d.addLink("/dev/" + strings.ReplaceAll(parts[0], "/", "-") + "/" + strings.ReplaceAll(parts[1], "/", "-"))
	}
}
