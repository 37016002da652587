#!/bin/bash
#SBATCH --array=1-4
thicket experiment even leq member --seeds 8 --strategies least,halving \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "shard$SLURM_ARRAY_TASK_ID.csv"
