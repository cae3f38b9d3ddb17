#!lua
-- Adds a page to the log of a session that is being imported. A page that is sent twice lands once.
local log, length_before, lifetime = KEYS[1], tonumber(ARGV[1]), ARGV[2]

if redis.call("LLEN", log) == length_before then
  redis.call("RPUSH", log, unpack(ARGV, 3))
  redis.call("EXPIRE", log, lifetime)
end
