#!lua flags=no-writes
-- The state and a stretch of the log, as of one moment.
return {
  redis.call("HGETALL", KEYS[1]),
  redis.call("LRANGE", KEYS[2], ARGV[1], ARGV[2]),
}
