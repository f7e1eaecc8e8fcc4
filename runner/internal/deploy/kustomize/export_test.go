package kustomize

// SetShardSize lets a few objects make a large build.
func (r *Reader) SetShardSize(size int) { r.shardSize = size }

// CountShards is 0 for a build that is done whole.
func (k *Kustomization) CountShards() int { return len(newBuilding(k).shards()) }
