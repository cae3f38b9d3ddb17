#!lua flags=no-writes
-- The type, the time of expiry and the contents of each key, as of one moment.
local copies = {}
for i, key in ipairs(KEYS) do
  local kind = redis.call("TYPE", key).ok
  local items = kind == "list" and redis.call("LRANGE", key, 0, -1) or redis.call("HGETALL", key)
  copies[i] = { kind, redis.call("PEXPIRETIME", key), items }
end
return copies
