#!lua
-- Hands the next move that a chat has not heard to one announcer at a time.
-- Returns that move's entry, or else how many milliseconds another announcer still has it for,
-- or -1 if there is no room for another chat.

local log, chats = KEYS[1], KEYS[2]
local chat, announcer, done = ARGV[1], ARGV[2], tonumber(ARGV[3])
local lease, backlog, most_chats, idle = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6]), tonumber(ARGV[7])

local latest = redis.call("LLEN", log)
if latest == 0 then return 0 end -- The session has just been deleted.
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- The last version that a chat has heard, when its lease ends or ended, and whose lease it is.
local function parse(stored)
  local heard, expires, holder = string.match(stored, "^(%d+) (%d+) (.*)$")
  return tonumber(heard), tonumber(expires), holder
end

local function forget_an_idle_chat()
  local all = redis.call("HGETALL", chats)
  for i = 1, #all, 2 do
    local _, expires = parse(all[i + 1])
    if expires + idle < now then return redis.call("HDEL", chats, all[i]) end
  end
end

local stored = redis.call("HGET", chats, chat)
if not stored and redis.call("HLEN", chats) >= most_chats and not forget_an_idle_chat() then return -1 end
local heard, expires, holder = parse(stored or latest .. " 0 ")
if done == heard + 1 then heard = done end -- No later move has been handed out.
heard = math.min(latest, math.max(heard, latest - backlog))

local reply = 0
if heard == latest then
  expires = now
elseif holder ~= announcer and expires > now then
  reply = expires - now
else
  holder, expires, reply = announcer, now + lease, redis.call("LINDEX", log, heard)
end
redis.call("HSET", chats, chat, string.format("%d %d %s", heard, expires, holder))
return reply
