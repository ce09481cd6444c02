package models

import (
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file has the terms for loading, copying and using a config, and for pairing it with what was built from one.

func loaded(label model.Label, kubeconfig model.Expr) model.Expr {
	return model.Unknown(label).With(kube.KubeconfigField, kubeconfig)
}

func loads(label model.Label, kubeconfig model.Expr) []model.Effect {
	return does(model.Returns(0, model.New(kube.ConfigLabel, loaded(label, kubeconfig))))
}

func sets(config model.Expr, field string) []model.Effect {
	return does(model.Emits(model.Write, config, model.Unknown(""), config.Deref()), model.Stores(config.Address(field), model.Unknown("")))
}

func copies(content model.Expr) []model.Effect {
	return does(onConfig(kube.CopyConfig, model.Arg(0)), model.Returns(0, model.New(kube.ConfigLabel, content)))
}

func onConfig(kind model.EventKind, config model.Expr) model.Effect {
	return model.Emits(kind, config, config.Deref())
}

// builtFrom is a new object that remembers its config.
func builtFrom(label model.Label, config model.Expr) model.Expr {
	return model.New(label, model.Nothing().With(kube.BuiltFromField, config))
}

func builds(result model.Expr) []model.Effect {
	return does(onConfig(kube.UseConfig, model.Arg(0)), model.Returns(0, result))
}

func httpClientFor(config model.Expr) model.Expr {
	return model.New("", model.Nothing().With("Transport", builtFrom("transport", config)))
}

func pairsClient(kind model.EventKind, config, client model.Expr) model.Effect {
	transport := client.Load("Transport")
	pair := model.Emits(kind, config.Deref(), client, transport.Load(kube.BuiltFromField), transport)
	if kind == kube.PairOptionalClient {
		return pair.If(client)
	}
	return pair
}

func pairs(kind model.EventKind, config, part model.Expr) model.Effect {
	return model.Emits(kind, config.Deref(), part, part.Load(kube.BuiltFromField)).If(part)
}

// pairsOptions models the options that a client and a cache have in common.
func pairsOptions(config, options model.Expr) []model.Effect {
	return does(pairsClient(kube.PairOptionalClient, config, options.Select("HTTPClient")), pairs(kube.PairMapper, config, options.Select("Mapper")))
}

func pairsClientOptions(config, options model.Expr) []model.Effect {
	return append(pairsOptions(config, options), pairs(kube.PairReader, config, options.Select("Cache").Load("Reader")))
}

func pairsByType(signature *types.Signature, config model.Expr, isConstructor bool) []model.Effect {
	var effects []model.Effect
	if clients := paramsOf(signature, kube.HTTPClientType); len(clients) == 1 && isConstructor {
		effects = does(pairsClient(kube.PairClient, config, clients[0]))
	} else if len(clients) == 1 {
		effects = does(pairsClient(kube.PairOptionalClient, config, clients[0]))
	}
	for i := range signature.Params().Len() {
		t := signature.Params().At(i).Type()
		if _, byValue := t.Underlying().(*types.Struct); !byValue {
			continue
		}
		switch model.TypeName(t) {
		case runtimePkg + "client.Options":
			effects = slices.Concat(effects, pairsClientOptions(config, model.Arg(i)), does(model.Escapes(model.Arg(i))))
		case runtimePkg + "cache.Options":
			effects = slices.Concat(effects, pairsOptions(config, model.Arg(i)), does(model.Escapes(model.Arg(i))))
		}
	}
	return effects
}

// paramsOf returns the arguments that are pointers to the named type.
func paramsOf(signature *types.Signature, typeName string) []model.Expr {
	var args []model.Expr
	for i := range signature.Params().Len() {
		t := signature.Params().At(i).Type()
		if _, isPointer := t.Underlying().(*types.Pointer); isPointer && model.TypeName(t) == typeName {
			args = append(args, model.Arg(i))
		}
	}
	return args
}
