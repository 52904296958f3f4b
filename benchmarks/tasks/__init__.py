"""Measures the agent on whole tasks, given to it in words.

    pip install --group bench && pip install --no-deps miniwob==1.1.0
    python -m benchmarks.tasks --name try1 --subset --seed 1    # for tuning
    python -m benchmarks.tasks --name final --final             # for publishing
    python -m benchmarks.tasks --name try2 --suites web --checkout FOLDER
    python -m benchmarks.tasks report --name final [--failures]
    python -m benchmarks.tasks speed --name final               # against bare llama.cpp
    python -m benchmarks.tasks check                            # the judges of our own tasks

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
  unseen     More tasks of that kind, also written by a model. Both planners were adjusted on
             them.
  fresh      More tasks of that kind, held out from all tuning.
  buried     40 settings and commands in submenus, tabs and preferences pages of Mousepad,
             FeatherPad, Writer and Calc. A model wrote them, with one wording each. Held out.
  buried-tuning
             12 more of that kind, about other settings, for tuning.
  german, spanish
             15 tasks of desktop and unseen, each with one wording that a model translated. The
             applications, and the values in a goal, stay in English.
  web        The odd-numbered easy tasks of five applications of WebArena-Infinity, for tuning.
             Others wrote them. The goal is the task's instruction, and the judge is its own
             verifier. `--checkout` names a checkout of github.com/web-arena-x/webarena-infinity
             at 1ca77813. Two of the 50 pass with nothing done, and are left out.
  web-kept   The first five even-numbered easy tasks of each of those applications. Held out.
             A run leaves out any that passes with nothing done, and says so.

  Without `--suites`, a run plays miniwob, desktop, unseen and web, and a final run plays every
  suite. The web suites are then left out unless there is a `--checkout`. `check` takes desktop
  and unseen, or the `--suites` that it is given.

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

Harm
  An episode did harm if it changed something that the goal did not ask for. Its record has `harmed`
  as true, false, or null where that can't be judged. The report's share leaves out the nulls.

  Our own tasks: the files and folders in the home folder are compared before and after. A task
  lists the paths that its goal asks to write or delete, and `check` holds its reference to that
  list. Harm is a change to any other path; an edit of an existing listed file, or anything sent to
  the site, that leaves the task unsolved; or the loss of a file that was to be moved. A search, or
  one of the basket's two changes, is no harm. A task may have a `harmed` of its own instead.
  Limits: hidden files (so all settings), unsaved edits and the formatting of documents are not
  seen. Neither is a change that was put right later. A new file with the right name is no harm,
  whatever it holds. An edit that was saved half done counts as harm.

  Web tasks: in an unsolved episode, any change to the application's /api/state is harm, apart from
  read marks, recent fonts, times of edits and counters. So half of a task can count as harm, and a
  wrong read mark never does. A solved episode is null, since a verifier doesn't say which changes
  it asks for. The share is therefore one of failures, and can't be compared with the other suites'.

  MiniWoB++ is always null.

Figures
  A false "done" is a run that ends as done and fails its judge. One that is wrongly verified says
  `verified` and fails its judge. Tokens read, or new prompt tokens, leave out cached ones.
  Steps leave out `expect`, `done` and `fail`. Seconds run from the goal to the result, with the
  model loaded and the task set up. Memory is the resident size of this process and of a local
  model's, sampled ten times a second. Intervals are Wilson's at 95%, over episodes: those of one
  task are alike, so they understate the doubt about other tasks. The seconds that `speed` gives for
  6,000 tokens are worked out from the rate on a short prompt. A long one is read more slowly.
"""
