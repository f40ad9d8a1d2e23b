// Package shard counts the solutions of a problem in parts, which may run at
// different times and on different machines that share a folder.
//
// [Create] writes a plan into the folder: the problem, and prefixes of decisions
// that partition its solutions, dealt into shards of about equal work.
// [Plan.Run] counts shards, and resumes from checkpoints. [Plan.Merge] returns
// the total only when it has checked that the prefixes are a partition and that
// each has one count, of this plan.
//
// There are no locks. A file appears whole or not at all, by being renamed into
// place, and any two runs of a shard record the same counts.
package shard
