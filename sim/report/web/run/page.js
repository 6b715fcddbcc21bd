// The report of a run, from top to bottom.

function addCharts(run) {
  const {frame, statistics} = run;
  const frames = statistics.frame_count;
  const ofFrame = frames > 1 ? `Of frame ${frame.index}, the last.` : '';
  const ofAll = frames > 1 ? `Of all ${count(frames)} frames.` : '';

  const screen = addSection(main, 'The frame', ofFrame);
  addPicture(screen, run);
  addScreenMaps(screen, run);
  addEngineLoad(screen, frame);

  const stages = addSection(main, 'Stalls and losses', ofAll);
  addStallBars(stages, statistics, frame.timeline.engines.length);
  addFunnel(stages, statistics);
  if (frames > 1) addFrameBars(stages, run.frames, frames);

  const time = addSection(main, 'Over time', ofFrame);
  addThroughput(time, frame);
  addOccupancy(time, frame);

  const both = frames > 1 ? `Latencies are of all frames, and sizes of frame ${frame.index}.` : '';
  addHistograms(addSection(main, 'Distributions', both), run);
  addCostliestDraws(addSection(main, 'Draws', ofFrame), frame);
}

function drawPage(run) {
  addRunVerdict(run);
  addTitle(run.workload);
  if (run.failure) document.title = `FAILED: ${document.title}`;
  addNote(main, describeRun(run));
  if ('cycles' in run.statistics) addHeadlineFigures(run.statistics);
  if (run.frame && run.frame.draws.length > 0) addCharts(run);
  addSettings(run.settings);
  answerSaveRequest();
}
