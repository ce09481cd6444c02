// Package flow answers the rules' questions about what the functions of one package do with values. It holds no part of
// the interpreter: package analyze runs that, and a [Result] reads the transcripts that it leaves.
//
// The analysis is a bottom-up abstract interpretation with symbolic summaries. It tells apart fields, the order of
// statements, and the calls through which an object arrives. A [FuncInfo] has one function's events, those of its
// callees included, with its own values in place of their parameters.
//
// It supports two kinds of claim:
//   - That something happens needs one witness among the arguments of an event. A value is a set that holds the true
//     one or an unknown atom, and where alternatives are merged so that none can be trusted, the witnesses are taken
//     out.
//   - That something never happens needs the object's [Uses]. They are known only while the object stays in sight:
//     unknown code, a bound that is reached and a failed analysis each make it escape. Where callers can reach it only
//     through unexported fields or variables, the uses are those of a flow-insensitive index of the whole package.
//
// Neither claim holds for what package unsafe does, or for a data race.
package flow
