// Package e2e holds the tests and benchmarks that run the built program as a user
// would: through pipes, signals, a browser, GNU parallel and the installers.
package e2e
