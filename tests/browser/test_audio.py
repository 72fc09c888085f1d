"""The synthesiser, rendered offline at full volume."""

# The loudest sample of each sound. The context's clock and the music's timer are under our control.
PEAKS = """async () => {
  const [{ sounds }, { SONGS }, { Music }, { setPreferences }] = await Promise.all(
    ["audio/sounds", "audio/songs", "audio/music", "preferences"].map(
      (name) => import(`/static/play/${name}.js`),
    ),
  );
  const [rate, slot] = [22050, 2];
  let now = 0;
  let tick;
  const song = (name) => {
    setPreferences({ song: name });
    const music = Object.assign(new Music("zone", new AbortController().signal), { level: 20 });
    music.play();
    for (const until = now + 1; now < until; now += 0.04) tick();
  };
  const parts = [
    ...Object.entries(sounds).map(([name, play]) => [name, () => play(4, 3)]),
    ...Object.keys(SONGS).map((name) => [name, () => song(name)]),
    ["all at once", () => [...Object.values(sounds).map((play) => play(4, 3)), song("auto")]],
  ];
  const context = new OfflineAudioContext(1, parts.length * slot * rate, rate);
  Object.defineProperty(context, "currentTime", { get: () => now });
  Object.defineProperty(context, "state", { value: "running" });
  window.AudioContext = function () { return context; };
  window.setInterval = (callback) => (tick = callback);
  setPreferences({ effectsVolume: 10, musicVolume: 10 });
  parts.forEach(([, play], index) => {
    now = index * slot + 0.1;
    play();
  });
  const samples = (await context.startRendering()).getChannelData(0);
  const peak = (index) => samples
    .subarray(index * slot * rate, (index + 1) * slot * rate)
    .reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return Object.fromEntries(parts.map(([name], index) => [name, peak(index)]));
}"""


def test_every_sound_and_song_is_heard_and_none_clips(open_page):
    page = open_page("/login")
    page.keyboard.press("a")  # A browser allows sound only after a key or a click.
    peaks = page.evaluate(PEAKS)
    assert {"lock", "neon"} < set(peaks)
    assert {name: peak for name, peak in peaks.items() if not 0.02 < peak < 1} == {}
