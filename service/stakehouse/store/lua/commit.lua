#!lua
-- Commits one move. Lua cannot roll back, so every check comes before the first write,
-- and the line above makes a Redis that is out of memory refuse the whole script.

local state, log, scenes, undo, replaced = unpack(KEYS, 1, 5)
local receipts = { unpack(KEYS, 6, 8) }
local after, cursor, version, entry, game, tokens, channel, reach = unpack(ARGV, 1, 8)
local key, receipt, today, receipt_expiry = unpack(ARGV, 9, 12)
local FIRST_SCENE = 13 -- The rest are pairs of a number and a past scene.

if key ~= "" then
  for _, day in ipairs(receipts) do
    local earlier = redis.call("HGET", day, key)
    if earlier then return earlier end
  end
end

if (redis.call("HGET", state, "cursor") or "") ~= after then
  -- A client that lost the reply sends the commit again. The entry holds the move's random id.
  return redis.call("LINDEX", log, version - 1) == entry and 1 or 0
end

if after ~= "" then
  redis.call("LPUSH", undo, redis.call("HGET", state, "game"))
  redis.call("LTRIM", undo, 0, reach - 1)
end
redis.call("HSET", state, "cursor", cursor, "game", game)
if tokens ~= "" then redis.call("HSET", state, "tokens", tokens) end
redis.call("RPUSH", log, entry)

for i = FIRST_SCENE, #ARGV, 2 do
  local old = redis.call("HGET", scenes, ARGV[i])
  if old then redis.call("HSET", replaced, version .. ":" .. ARGV[i], old) end
  redis.call("HSET", scenes, ARGV[i], ARGV[i + 1])
end

if key ~= "" then
  redis.call("HSET", receipts[today + 1], key, receipt)
  redis.call("EXPIRE", receipts[today + 1], receipt_expiry)
end

redis.call("PUBLISH", channel, cursor)
return 1
