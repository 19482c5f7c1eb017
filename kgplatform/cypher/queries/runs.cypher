// name: read_run
MATCH (run:Run {kind: $kind})
RETURN run.kind AS kind, run.id AS id, run.finished AS finished, run.settings AS settings, run.scores AS scores

// name: is_current
// While its journal is being applied, a run would clear again what was added.
MATCH (run:Run {kind: $kind, id: $id})
MATCH (state:RunState {kind: $kind}) WHERE state.journal IS NULL
RETURN run.id AS id

// name: read_model
MATCH (state:RunState {kind: $kind})
RETURN state.model AS model

// name: record
MERGE (run:Run {kind: $kind})
SET run.id = $id, run.finished = $finished, run.settings = $settings, run.scores = $scores
MERGE (state:RunState {kind: $kind})
SET state.model = $model, state.journal = $journal, state.missing_index = $index

// name: note_missing_index
MATCH (state:RunState {kind: $kind})
SET state.missing_index = $index

// name: unfinished
MATCH (state:RunState)
WHERE state.journal IS NOT NULL OR state.missing_index IS NOT NULL
RETURN state.kind AS kind, state.missing_index AS index,
       COUNT { MATCH (:PendingWrite {run: state.journal}) } AS steps

// name: add_step
CREATE (:PendingWrite {kind: $kind, run: $run, position: $position, step: $step})

// name: count_steps
MATCH (pending:PendingWrite {run: $run})
RETURN count(*) AS steps

// name: next_step
MATCH (state:RunState {kind: $kind})
MATCH (pending:PendingWrite {run: state.journal})
WITH pending ORDER BY pending.position LIMIT 1
RETURN elementId(pending) AS node, pending.step AS step

// name: remove_step
MATCH (pending:PendingWrite) WHERE elementId(pending) = $node
DELETE pending

// name: close_journal
MATCH (state:RunState {kind: $kind})
REMOVE state.journal

// name: discard_abandoned_steps
OPTIONAL MATCH (state:RunState {kind: $kind})
MATCH (pending:PendingWrite {kind: $kind})
WHERE pending.run <> coalesce(state.journal, '')
WITH pending LIMIT 10
DELETE pending
RETURN count(*) AS discarded

// name: await_index
CALL db.awaitIndex($name, 86400)
