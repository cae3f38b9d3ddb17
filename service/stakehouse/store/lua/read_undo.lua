#!lua flags=no-writes
-- Undo entries, from the one that was pushed as number `wanted` and back, until they come to `budget` bytes.
local state, undo, wanted, budget = KEYS[1], KEYS[2], tonumber(ARGV[1]), tonumber(ARGV[2])
local cursor, undos = unpack(redis.call("HMGET", state, "cursor", "undos"))
local place, entries = (undos or string.match(cursor or "0", "%d+")) - wanted, {}

while place >= 0 and budget > 0 do
  local entry = redis.call("LINDEX", undo, place)
  if not entry then break end
  table.insert(entries, entry)
  place, budget = place + 1, budget - #entry
end
return entries
