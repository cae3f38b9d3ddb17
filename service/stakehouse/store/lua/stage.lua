#!lua
-- Adds a page to a key of a session that is being imported or restored. A page that is sent twice lands once.
local key, kind, length_before, lifetime = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3]

if kind == "hash" then
  redis.call("HSET", key, unpack(ARGV, 4))
elseif redis.call("LLEN", key) == length_before then
  redis.call("RPUSH", key, unpack(ARGV, 4))
end
redis.call("EXPIRE", key, lifetime)
