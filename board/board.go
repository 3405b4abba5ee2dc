// Package board holds the operator's web page: ES modules and CSS that are served exactly as they are in the tree.
//
// Start reading at assets/main.js. The page keeps one state object (store.js), fed by the broker's event stream
// (stream.js); the views keep their nodes by id and update them in place, so focus and selection survive an event.
// With no broker, a saved file feeds it instead (recording.js). Every word the page says is under strings/.
//
// Three promises hold throughout. What an agent wrote enters the page only as text. Nothing is inline or comes from
// another origin, so the content security policy can be default-src 'self'. And an answer goes to the request that the
// operator was looking at, never to one that has just taken its place (inbox.js).
package board

import "embed"

// Files holds index.html at its root and everything that page loads under assets/.
//
//go:embed index.html assets
var Files embed.FS
