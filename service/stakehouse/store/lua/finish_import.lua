#!lua
-- Makes an imported session exist, if the whole of its history has arrived.
local state, log, scenes = unpack(KEYS, 1, 3)
local moves, past_scenes, cursor, game, tokens = unpack(ARGV)

if redis.call("LLEN", log) ~= tonumber(moves) or redis.call("HLEN", scenes) ~= tonumber(past_scenes) then
  return 0
end

redis.call("PERSIST", log)
redis.call("PERSIST", scenes)
redis.call("HSET", state, "cursor", cursor, "game", game, "tokens", tokens)
return 1
