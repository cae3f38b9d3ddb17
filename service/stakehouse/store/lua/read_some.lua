#!lua flags=no-writes
-- The log's entries or the past scenes, from one place to another, but only until they pass a size.
-- A page is limited in entries, and can be far too large for Redis to hold ready for each of many readers.
local key, place, last, room = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local is_log = redis.call("TYPE", key).ok == "list"
local found = {}
while place <= last and room > 0 do
  -- Finding a place in a long list is slow, so entries are taken a few at a time.
  local some = is_log and redis.call("LRANGE", key, place - 1, math.min(place + 3, last) - 1)
    or { redis.call("HGET", key, place) }
  if not some[1] then break end
  for _, value in ipairs(some) do
    found[#found + 1] = value
    room = room - #value
  end
  place = place + #some
end
return found
