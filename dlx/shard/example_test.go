package shard_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx/shard"
)

func Example() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "plan")
	defer os.RemoveAll(dir)
	problem, _ := model.Queens(8)
	plan, err := shard.Create(ctx, dir, problem, shard.Settings{Shards: 4})
	if err != nil {
		log.Fatal(err)
	}

	// Any process that sees the folder can Open it and run some shards.
	if err := plan.Run(ctx, shard.RunSettings{}, 1); err != nil {
		log.Fatal(err)
	}
	_, err = plan.Merge()
	fmt.Println(err)

	if err := plan.Run(ctx, shard.RunSettings{}, plan.Unfinished()...); err != nil {
		log.Fatal(err)
	}
	total, _ := plan.Merge()
	fmt.Println(total.Count)
	// Output:
	// no total: 3 of 4 shards missing: --array=0,2-3
	// 92
}
