package validate

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
)

// protocol may be left out, and is then TCP.
func protocol(at *place, value corev1.Protocol) {
	oneOf(at, value, "", corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP)
}

func portNumberOrName(at *place, port intstr.IntOrString) {
	if port.Type == intstr.String {
		portName(at, port.StrVal)
		return
	}
	portNumber(at, port.IntVal)
}

// countOrPercent checks a value such as 2 or "25%", and returns its number. That is -1 if it has none.
func countOrPercent(at *place, value intstr.IntOrString) int {
	if value.Type == intstr.Int {
		atLeast(at, value.IntVal, 0)
		return int(value.IntVal)
	}
	if len(validation.IsValidPercent(value.StrVal)) > 0 {
		at.refuse("%s must be a number without quotes, or a percentage such as 25%%", quote(value.StrVal))
		return -1
	}
	number, _ := strconv.Atoi(strings.TrimSuffix(value.StrVal, "%"))
	return number
}

// countOrShare is [countOrPercent] up to 100%.
func countOrShare(at *place, value intstr.IntOrString) int {
	number := countOrPercent(at, value)
	if value.Type == intstr.String && number > 100 {
		at.refuse("is %s, but must be at most 100%%", value.StrVal)
	}
	return number
}

func notNegativeQuantity(at *place, quantity resource.Quantity) {
	if quantity.Sign() < 0 {
		at.refuse("is %s, but must not be negative", &quantity)
	}
}

func positiveQuantity(at *place, quantity resource.Quantity) {
	if quantity.Sign() <= 0 {
		at.refuse("is %s, but must be more than 0", &quantity)
	}
}
