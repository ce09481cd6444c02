package kube

import "github.com/kubevet/kubevet/internal/flow/model"

const (
	// Setting labels a value that users choose. Its Name is the flag or key, where that is constant.
	Setting model.Label = "setting"
	// NamedSetting labels a value that is looked up by its Name, apart from where its default is given.
	NamedSetting model.Label = "named setting"
	// DecodedSettings labels a struct whose fields are filled from viper's keys. Its Name is their prefix.
	DecodedSettings model.Label = "decoded settings"
	// Environment labels the value of the environment variable that the atom names.
	Environment model.Label = "environment"
)

const (
	// SettingOverride has the name of one of viper's keys, and a value that wins over all others.
	SettingOverride model.EventKind = "setting override"
	// SettingDefault has the name of a string setting that can be looked up, and its default.
	SettingDefault model.EventKind = "setting default"
	// Switch declares a boolean flag. It has the flag's name and its usage text.
	Switch model.EventKind = "switch"
)
