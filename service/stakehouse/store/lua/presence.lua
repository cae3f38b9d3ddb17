#!lua flags=allow-oom
-- Notes which tokens one process holds connections for, and returns those of every process that is still heard from.
-- Each field is a process, and its value is when it lapses and then the tokens' ids.
local presence = KEYS[1]
local process, tokens, lifetime, channel, news = unpack(ARGV)

local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local changed = (string.match(redis.call("HGET", presence, process) or "", " (.*)") or "") ~= tokens
if tokens == "" then
  redis.call("HDEL", presence, process)
else
  redis.call("HSET", presence, process, string.format("%d %s", now + lifetime, tokens))
  redis.call("PEXPIRE", presence, lifetime)
end

local all, present = redis.call("HGETALL", presence), {}
for i = 1, #all, 2 do
  local lapses, theirs = string.match(all[i + 1], "(%d+) (.*)")
  if tonumber(lapses) < now then
    redis.call("HDEL", presence, all[i])
    changed = true
  else
    table.insert(present, theirs)
  end
end
if changed then redis.pcall("PUBLISH", channel, news) end
return table.concat(present, " ")
