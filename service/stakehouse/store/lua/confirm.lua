#!lua flags=allow-oom
-- Writes something for a WAIT on the same connection to count, since a standby that has this has all before it.
-- Returns 0 if this server lacks the move, as after a failover, so that no standby's word can vouch for it.
local mark, log, version, cursor = KEYS[1], KEYS[2], ARGV[1], ARGV[2]

if log and not string.find(redis.call("LINDEX", log, version - 1) or "", cursor, 1, true) then return 0 end
redis.call("SET", mark, "", "PX", 1000)
return 1
