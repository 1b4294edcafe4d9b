// Without a font for them, all Chinese characters are drawn as the same box.
() => {
  const drawn = character => {
    const canvas = document.createElement('canvas');
    canvas.getContext('2d').fillText(character, 20, 20);
    return canvas.toDataURL();
  };
  return drawn('术') != drawn('语');
}
