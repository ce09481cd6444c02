// Package ssaquery answers the interpreter's questions about the shape of SSA code, such as the branches on which a
// block depends and the returns that certainly fail. It knows no values. Each search looks at a bounded number of
// blocks.
package ssaquery
