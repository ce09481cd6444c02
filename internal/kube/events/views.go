// Package events reads the events that the tables of package models emit. A view names the arguments of one
// kind of event; one that the event lacks is empty.
package events

import (
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// Access is the view of a model.Write or a Read.
type Access struct{ Pointer, Value, Before domain.Value }

// AccessOf returns that view.
func AccessOf(e *summary.Event) Access { return Access{e.Arg(0), e.Arg(1), e.Arg(2)} }

// ConfigUse is the view of a use of a config, such as kube.UseConfig.
type ConfigUse struct{ Pointer, Content domain.Value }

// ConfigUseOf returns that view.
func ConfigUseOf(e *summary.Event) ConfigUse { return ConfigUse{e.Arg(0), e.Arg(1)} }

// Pair is the view of a config that is paired with a part, such as kube.PairClient.
type Pair struct{ Config, Part, PartConfig, Transport domain.Value }

// PairOf returns that view.
func PairOf(e *summary.Event) Pair { return Pair{e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3)} }

// Register is the view of a kube.Register.
type Register struct{ Reconciler, Content domain.Value }

// RegisterOf returns that view.
func RegisterOf(e *summary.Event) Register { return Register{e.Arg(0), e.Arg(1)} }

// Timings is the view of a kube.Timings.
type Timings struct{ Enabled, LeaseIsSet, Lease, RenewIsSet, Renew, RetryIsSet, Retry domain.Value }

// TimingsOf returns that view.
func TimingsOf(e *summary.Event) Timings {
	return Timings{e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3), e.Arg(4), e.Arg(5), e.Arg(6)}
}

// Elector is the view of a kube.Elector.
type Elector struct{ Started, Stopped, Lock, Identity domain.Value }

// ElectorOf returns that view.
func ElectorOf(e *summary.Event) Elector { return Elector{e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3)} }

// Setting is the view of a kube.SettingOverride or a SettingDefault.
type Setting struct{ Key, Value domain.Value }

// SettingOf returns that view.
func SettingOf(e *summary.Event) Setting { return Setting{e.Arg(0), e.Arg(1)} }

// Switch is the view of a kube.Switch.
type Switch struct{ Name, Usage domain.Value }

// SwitchOf returns that view.
func SwitchOf(e *summary.Event) Switch { return Switch{e.Arg(0), e.Arg(1)} }

// Save is the view of a kube.Save or a SaveStatus.
type Save struct{ Object, Owners, Subresource, Patch, Base, BaseOwners, Comparison domain.Value }

// SaveOf returns that view.
func SaveOf(e *summary.Event) Save {
	return Save{e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3), e.Arg(4), e.Arg(5), e.Arg(6)}
}

// Filter is the view of a kube.Filter.
type Filter struct{ Watches, Predicates, Types, Leaves domain.Value }

// FilterOf returns that view.
func FilterOf(e *summary.Event) Filter { return Filter{e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3)} }

// Handle is the view of a kube.Handle.
type Handle struct{ Function, Role, Holder domain.Value }

// HandleOf returns that view.
func HandleOf(e *summary.Event) Handle { return Handle{e.Arg(0), e.Arg(1), e.Arg(2)} }

// Creation is the view of a kube.CreateOwned.
type Creation struct{ Name, Type, OwnerUIDs domain.Value }

// CreationOf returns that view.
func CreationOf(e *summary.Event) Creation { return Creation{e.Arg(0), e.Arg(1), e.Arg(2)} }

// Carries reports whether the object that is created may be the one that was given these owners.
func (c Creation) Carries(o Ownership) bool {
	return o.Overlaps(Ownership{ChildType: c.Type, OwnerUIDs: c.OwnerUIDs})
}

// Reference is the view of a kube.BuildReference.
type Reference struct{ Kind, APIVersion, OwnerType domain.Value }

// ReferenceOf returns that view.
func ReferenceOf(e *summary.Event) Reference { return Reference{e.Arg(0), e.Arg(1), e.Arg(2)} }

// Owners is the view of a kube.SetOwners, or with the first two a Save or an Encode.
type Owners struct{ Object, List, UIDs, Missing domain.Value }

// OwnersOf returns that view.
func OwnersOf(e *summary.Event) Owners { return Owners{e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3)} }

// Ownership is the view of a kube.Own.
type Ownership struct{ ChildType, OwnerType, ChildNamespace, OwnerNamespace, OwnerUIDs, Child domain.Value }

// OwnershipOf returns that view.
func OwnershipOf(e *summary.Event) Ownership {
	return Ownership{e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3), e.Arg(4), e.Arg(5)}
}

// Overlaps reports whether both may give the same owner to the same kind of child.
func (o Ownership) Overlaps(p Ownership) bool {
	return o.ChildType.Overlaps(p.ChildType) && o.OwnerUIDs.Overlaps(p.OwnerUIDs)
}

// Request is the view of a kube.Request.
type Request struct{ Factory, Resource domain.Value }

// RequestOf returns that view.
func RequestOf(e *summary.Event) Request { return Request{e.Arg(0), e.Arg(1)} }

// WatchFor is the view of a kube.WatchFor.
type WatchFor struct{ Channel, Elects, OnFollowers domain.Value }

// WatchForOf returns that view.
func WatchForOf(e *summary.Event) WatchFor { return WatchFor{e.Arg(0), e.Arg(1), e.Arg(2)} }
