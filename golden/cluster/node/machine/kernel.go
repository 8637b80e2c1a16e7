package machine

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var kernelArguments = []string{
	"console=ttyS0", "loglevel=4", "panic=-1", "net.ifnames=0", "systemd.wants=uplink.service",
	// Being slow is no fault here.
	"no_timer_check", "nowatchdog", "rcupdate.rcu_cpu_stall_suppress=1", "tsc=reliable",
	"nvme_core.io_timeout=900", "nvme_core.admin_timeout=900", "udev.event_timeout=900",
	"systemd.default_timeout_start_sec=900", "systemd.service_watchdogs=0",
	// Work that no test needs.
	"mitigations=off", "cryptomgr.notests", "apparmor=0", "selinux=0", "audit=0", "fsck.mode=skip",
	"norandmaps", "init_on_alloc=0", "systemd.show_status=error",
	"systemd.mask=timers.target", "systemd.mask=getty.target", "systemd.mask=e2scrub_reap.service",
	"systemd.mask=ldconfig.service", "systemd.mask=systemd-journal-catalog-update.service",
	"systemd.mask=systemd-logind.service", "systemd.mask=modprobe@drm.service",
}

// mountRoot takes the place of the initrd's own script, which has udev probe
// every disk first, and gives up on the root disk after 30 seconds.
const mountRoot = `rdinit=/bin/sh -- -ec "mount -t devtmpfs dev /dev; mkdir -p /proc /sys /root; mount -t proc proc /proc; mount -t sysfs sys /sys; ` +
	`modprobe -a virtio_pci virtio_blk ext4; mount -t ext4 /dev/vda /root; exec run-init -c /dev/console /root /sbin/init"`

func kernelCommandLine() string {
	return strings.Join(slices.Concat(kernelArguments, clockRate(), []string{mountRoot}), " ")
}

var bogomips = regexp.MustCompile(`(?m)^bogomips\s*: ([\d.]+)$`)

// clockRate tells the machine how fast its time stamp counter runs, which is the
// host's. On a busy host its own measurement can be off by a factor of ten.
func clockRate() []string {
	// Without the figure, the machine measures after all.
	info, _ := os.ReadFile("/proc/cpuinfo")
	match := bogomips.FindSubmatch(info)
	if match == nil {
		return nil
	}
	twiceMHz, err := strconv.ParseFloat(string(match[1]), 64)
	if err != nil {
		return nil
	}
	return []string{fmt.Sprintf("tsc_early_khz=%.0f", twiceMHz*500)}
}
