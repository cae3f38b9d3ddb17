const COLOURS = ["#c8372d", "#2f6fd0", "#8a4fc0", "#e07a1f", "#1f9aa3", "#d4569a", "#6d8f2b", "#7a5238"];

/** The colour of a seat's chips. @param {number} place */
export const seatColour = (place) => COLOURS[place % COLOURS.length];
