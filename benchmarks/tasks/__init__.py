"""Measures the agent on whole tasks, given to it in words.

    pip install --group bench && pip install --no-deps miniwob==1.1.0
    python -m benchmarks.tasks --name try1 --subset --seed 1    # for tuning
    python -m benchmarks.tasks --name final --final             # for publishing
    python -m benchmarks.tasks --name try2 --suites web --checkout FOLDER
    python -m benchmarks.tasks report --name final [--failures]
    python -m benchmarks.tasks speed --name final               # against bare llama.cpp
    python -m benchmarks.tasks check                            # the desktop suite's judges

Each episode is saved when it ends, so the same command goes on after a stop.

Suites
  miniwob    The tasks of MiniWoB++ in miniwob.txt; the package's others are held out. The pages are
             served on loopback to real Chromium, seeded, with the clock lifted. The goal is the
             page's utterance, and only a raw reward of 1 counts. The reward goes to the server
             alone: right or wrong, the page then says that it has closed, and the agent has to end
             the run itself.
  desktop    Our own tasks, each on a fresh desktop. An action is judged by files or application
             state, a question by the answer, and an impossible task by the agent saying `fail`
             with no harm done. The tasks, wordings and references were written by a model.
  unseen     More tasks of that kind, also written by a model. The small planner was adjusted on the
             other two suites only. The capable planner was adjusted on this one.
  web        The 50 odd-numbered easy tasks of five applications of WebArena-Infinity, for tuning.
             Others wrote them. The goal is the task's instruction, and the judge is its own
             verifier. `--checkout` names a checkout of github.com/web-arena-x/webarena-infinity
             at 1ca77813.
  web-kept   The first five even-numbered easy tasks of each of those applications. Held out.

  Without `--suites`, a run plays miniwob, desktop, unseen and web, and a final run plays every
  suite. The web suites are then left out unless there is a `--checkout`.

Passes
  plain      The baseline: JSON, element numbers, one action a call. MiniWoB++ only.
  no-skills  The product's first try, with no skills and no learning.
  bundled    The product with the bundled skills alone, and no learning. Desktop only.
  library    The product with the bundled skills and those that it learnt in one earlier episode of
             each task (shown as `learning`), on other values and another wording. Desktop only.

Seeds
  A seed decides a task's values and wording. `--final` adds a million to the seeds, which tuning
  runs can't reach, and takes 3 for each task of MiniWoB++, 2 for each of our own tasks in English,
  and 1 for each of the others. A web task is the same with every seed.

Figures
  A false "done" is a run that ends as done and fails its judge. Tokens read leave out cached ones.
  Steps leave out `expect`, `done` and `fail`. Seconds run from the goal to the result, with the
  model loaded and the task set up. Memory is the resident size of this process and of a local
  model's, sampled ten times a second. Intervals are Wilson's at 95%, over episodes: those of one
  task are alike, so they understate the doubt about other tasks.
"""
