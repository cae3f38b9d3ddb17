#!lua
-- Puts a whole session in place at once. Returns 0 if another state of it is there and must stay.
local cursor, replace, now = unpack(ARGV, 1, 3)
local BATCH = 1000 -- Lua cannot unpack much more. It is even, to keep fields with their values.

local present = redis.call("HGET", KEYS[1], "cursor")
if present and replace == "" then return present == cursor and 1 or 0 end

redis.call("UNLINK", unpack(KEYS))
local at = 4 -- For each key there follow its type, its time of expiry, a count and that many items.
for _, key in ipairs(KEYS) do
  local command, expires = ARGV[at] == "list" and "RPUSH" or "HSET", ARGV[at + 1]
  local last = at + 2 + ARGV[at + 2]
  for first = at + 3, last, BATCH do
    redis.call(command, key, unpack(ARGV, first, math.min(first + BATCH - 1, last)))
  end
  if expires ~= "" then redis.call("PEXPIREAT", key, expires) end
  at = last + 1
end
redis.call("HSET", KEYS[1], "restored", now) -- Or expiry would take an old session straight back.
return 1
