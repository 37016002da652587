package moded

// NewWithGivenBase is New, but lets the background hold a base case of the target.
// Brute force can then afford long recursive rules, since it needs only one.
var NewWithGivenBase = newFramework
