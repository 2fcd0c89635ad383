package validate

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
)

func configMap(root *place, config *corev1.ConfigMap) {
	size := 0
	for _, key := range sortedKeys(config.Data) {
		configKey(root.child("data", key), key)
		size += len(config.Data[key])
	}
	for _, key := range sortedKeys(config.BinaryData) {
		at := root.child("binaryData", key)
		configKey(at, key)
		size += len(config.BinaryData[key])
		if _, twice := config.Data[key]; twice {
			at.conflict(root.child("data", key), "is also a key of data")
		}
	}
	dataSize(root.child("data"), size)
}

func dataSize(at *place, size int) {
	if size > corev1.MaxSecretSize {
		at.refuse("holds %d bytes, but may hold at most %d", size, corev1.MaxSecretSize)
	}
}

// secret reports keys and sizes, and never a value.
func secret(root *place, secret *corev1.Secret) {
	// The server lays stringData over data.
	values, places := map[string][]byte{}, map[string]*place{}
	section := root.child("data")
	for key, value := range secret.Data {
		values[key], places[key] = value, section.child(key)
	}
	if len(secret.StringData) > 0 {
		section = root.child("stringData")
	}
	for key, value := range secret.StringData {
		values[key], places[key] = []byte(value), section.child(key)
	}
	size := 0
	for _, key := range sortedKeys(values) {
		configKey(places[key], key)
		size += len(values[key])
	}
	dataSize(section, size)

	need := func(at *place, present bool) bool {
		if !present {
			at.conflict(root.child("type"), "is required in a Secret of type %s", secret.Type)
		}
		return present
	}
	needKey := func(key string) bool { return need(section.child(key), places[key] != nil) }
	needJSON := func(key string) {
		if needKey(key) && json.Unmarshal(values[key], new(map[string]json.RawMessage)) != nil {
			places[key].refuse("must hold a JSON object")
		}
	}
	switch secret.Type {
	case corev1.SecretTypeServiceAccountToken:
		const key = corev1.ServiceAccountNameKey
		need(root.child("metadata", "annotations", key), secret.Annotations[key] != "")
	case corev1.SecretTypeDockercfg:
		needJSON(corev1.DockerConfigKey)
	case corev1.SecretTypeDockerConfigJson:
		needJSON(corev1.DockerConfigJsonKey)
	case corev1.SecretTypeBasicAuth:
		if places[corev1.BasicAuthUsernameKey] == nil && places[corev1.BasicAuthPasswordKey] == nil {
			section.conflict(root.child("type"), "needs username or password in a Secret of type %s", secret.Type)
		}
	case corev1.SecretTypeSSHAuth:
		need(section.child(corev1.SSHAuthPrivateKey), len(values[corev1.SSHAuthPrivateKey]) > 0)
	case corev1.SecretTypeTLS:
		needKey(corev1.TLSCertKey)
		needKey(corev1.TLSPrivateKeyKey)
	}
}
