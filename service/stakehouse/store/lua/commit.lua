#!lua
-- Commits one move. Lua cannot roll back, so every check comes before the first write,
-- and the line above makes a Redis that is out of memory refuse the whole script.

local state, log, scenes, undo, replaced = unpack(KEYS, 1, 5)
local receipts = { unpack(KEYS, 6, 8) }
local portraits = KEYS[10]
local after, cursor, version, entry, channel, undo_entry, reach, floor = unpack(ARGV, 1, 8)
local key, receipt, today, receipt_expiry = unpack(ARGV, 9, 12)
-- Then come pairs of a field and its value, fields to remove, and such pairs for the portraits and for the shelf.
local first_field = 16
local first_removed = first_field + 2 * ARGV[13]
local first_picture = first_removed + ARGV[14]
local first_shelved = first_picture + 2 * ARGV[15]

if key ~= "" then
  for _, day in ipairs(receipts) do
    local earlier = redis.call("HGET", day, key)
    if earlier then return earlier end
  end
end

local present, undos = unpack(redis.call("HMGET", state, "cursor", "undos"))
if (present or "") ~= after then
  -- A client that lost the reply sends the commit again. The entry holds the move's random id.
  return redis.call("LINDEX", log, version - 1) == entry and 1 or 0
end

-- The count lets a backup keep its place in the undo list while play goes on.
undos = tonumber(undos or version - 1)
if undo_entry ~= "" then
  redis.call("LPUSH", undo, undo_entry)
  redis.call("LTRIM", undo, 0, reach - 1)
  undos = undos + 1
end
local BATCH = 1000 -- Lua cannot unpack much more. It is even, to keep fields with their values.
for i = first_field, first_removed - 1, BATCH do
  redis.call("HSET", state, "undos", undos, unpack(ARGV, i, math.min(i + BATCH, first_removed) - 1))
end
for i = first_removed, first_picture - 1 do redis.call("HDEL", state, ARGV[i]) end
for i = first_picture, first_shelved - 1, 2 do
  local id, picture = ARGV[i], ARGV[i + 1]
  if picture == "" then redis.call("HDEL", portraits, id) else redis.call("HSET", portraits, id, picture) end
end
redis.call("RPUSH", log, entry)

for _, name in ipairs(redis.call("HKEYS", replaced)) do
  if tonumber(string.match(name, "%d+")) <= tonumber(floor) then redis.call("HDEL", replaced, name) end
end
for i = first_shelved, #ARGV, 2 do
  local old = redis.call("HGET", scenes, ARGV[i])
  if old then redis.call("HSET", replaced, version .. ":" .. ARGV[i], old) end
  redis.call("HSET", scenes, ARGV[i], ARGV[i + 1])
end

if key ~= "" then
  redis.call("HSET", receipts[today + 1], key, receipt)
  redis.call("EXPIRE", receipts[today + 1], receipt_expiry)
end

-- The move is made whether or not this is allowed. Other replicas then find it at their next sweep.
redis.pcall("PUBLISH", channel, cursor)
return 1
