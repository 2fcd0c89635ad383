package validate

import (
	"strconv"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

// textRule reports text that lacks some form. Empty text is reported as missing, unless the form allows it.
type textRule func(at *place, text string)

// form reports text about which one of Kubernetes' predicates has complaints.
func form(at *place, text string, complaints []string, maxLength int, want string) {
	switch {
	case len(complaints) == 0:
	case text == "":
		at.require(false)
	case len(text) > maxLength:
		at.refuse("has %d characters, but may have at most %d", len(text), maxLength)
	default:
		at.refuse("%s must %s", quote(text), want)
	}
}

// quote shortens what would flood a message.
func quote(text string) string {
	const maxShown = 80
	if len(text) > maxShown {
		return strconv.Quote(text[:maxShown]) + "..."
	}
	return strconv.Quote(text)
}

// optional applies a rule to text that is not empty.
func optional(at *place, text string, rule textRule) {
	if text != "" {
		rule(at, text)
	}
}

func dnsLabel(at *place, text string) {
	form(at, text, validation.IsDNS1123Label(text), 63,
		"be lower-case letters, digits and '-', with a letter or digit at each end")
}

func dnsSubdomain(at *place, text string) {
	form(at, text, validation.IsDNS1123Subdomain(text), 253,
		"be lower-case letters, digits, '-' and '.', with a letter or digit at each end and around each '.'")
}

// letterFirstLabel is a DNS label by the older standard, RFC 1035.
func letterFirstLabel(at *place, text string) {
	form(at, text, validation.IsDNS1035Label(text), 63,
		"be lower-case letters, digits and '-', begin with a letter, and end with a letter or digit")
}

// pathSegment is the loosest rule for a name: it must fit in a URL.
func pathSegment(at *place, text string) {
	if at.require(text != "") && len(content.IsPathSegmentName(text)) > 0 {
		at.refuse("%s must not hold '/' or '%%', nor be '.' or '..'", quote(text))
	}
}

// qualifiedName is the form of a label's key.
func qualifiedName(at *place, text string) {
	form(at, text, content.IsLabelKey(text), 253+1+63,
		"be at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, "+
			"after an optional prefix such as example.com/")
}

func labelValue(at *place, text string) {
	form(at, text, content.IsLabelValue(text), 63,
		"be letters, digits, '-', '_' and '.', with a letter or digit at each end")
}

func portName(at *place, text string) {
	form(at, text, validation.IsValidPortName(text), 15,
		"be lower-case letters and digits, with at least one letter, and with single '-' only between them")
}

// configKey is the form of a key of a ConfigMap or Secret.
func configKey(at *place, text string) {
	form(at, text, validation.IsConfigMapKey(text), 253,
		"be letters, digits, '-', '_' and '.', and neither be '.' nor begin with '..'")
}

// ipAddress allows leading zeros, as the server does in its older fields.
func ipAddress(at *place, text string) {
	if netutils.ParseIPSloppy(text) == nil {
		at.refuse("%s must be an IP address, such as 10.1.2.3", quote(text))
	}
}

func cidr(at *place, text string) {
	if _, _, err := netutils.ParseCIDRSloppy(text); err != nil {
		at.refuse("%s must be a range of IP addresses, such as 10.1.0.0/16", quote(text))
	}
}
