#!lua flags=allow-oom
-- Deletes a session, unless it has been played since it was found idle, or was restored lately.
local last_move, cutoff = ARGV[1], tonumber(ARGV[2])
local cursor, restored = unpack(redis.call("HMGET", KEYS[1], "cursor", "restored"))

if cursor ~= last_move or tonumber(restored or 0) >= cutoff then return 0 end
redis.call("UNLINK", unpack(KEYS))
return 1
