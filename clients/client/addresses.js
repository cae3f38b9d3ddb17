const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** Whether an address works only on the computer that serves it. @param {string} url */
export const isLoopback = (url) => LOOPBACK.test(new URL(url).hostname);
