"""The exercises of chapter 1: the maze's rules, a route's return, edges and traps."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from itertools import product
from types import SimpleNamespace

import numpy as np

import rlbyhand as rl

from .exercise import Exercise, Mistake, Mistaken

WALL, START, GOAL, TRAP = 1, 2, 3, 4
action_map = {0: (-1, 0), 1: (1, 0), 2: (0, -1), 3: (0, 1)}


def step(self, action):
    """Returns (observation, reward, terminated, False, {})."""
    row, column = self.agent_position
    down, right = self.action_map[action]
    ahead = (row + down) % self.h, (column + right) % self.w
    if self.map[ahead] == WALL:
        return self.agent_position, -10, False, False, {}
    self.agent_position = ahead  # the world remembers the move
    if self.map[ahead] == GOAL:
        return ahead, 1000, True, False, {}
    return ahead, -1, False, False, {}


def moves_in(*maps):
    """Each action, from each square where an agent can stand."""
    for grid in map(np.array, maps):
        for action, position in product((3, 2, 1, 0), np.ndindex(*grid.shape)):
            if grid[position] in (0, START):
                yield grid, position, action


def any_move(r, extra=WALL):
    grid = np.reshape(r.sample([0] * 5 + [1, 1, 2, 3] + [extra] * 3, 12), r.pick((3, 4), (4, 3)))
    return grid, tuple(r.choice(np.argwhere(grid == 0).tolist())), r.randrange(4)


def as_a_method(answer, grid, agent_position, action):
    maze = SimpleNamespace(initial_map=grid, map=grid.copy(), agent_position=agent_position)
    maze.action_space, maze.action_map = list(action_map), dict(action_map)
    maze.h, maze.w = grid.shape
    result = answer(maze, action)
    if not np.array_equal(maze.map, grid):
        raise Mistaken("changes_the_map", "You change self.map. Change only self.agent_position.")
    if not isinstance(maze.agent_position, tuple):
        raise Mistaken("not_a_position", "self.agent_position must be a tuple, as `ahead` is.")
    if grid[maze.agent_position] == WALL:
        words = "Your agent moves into a wall. At a wall, no line may change self.agent_position."
        raise Mistaken("enters_walls", words)
    if isinstance(result, tuple) and ([*np.shape(result[:1])] != [1, 2] or len(result) != 5):
        words = "Return five values, in this order: (row, column), reward, terminated, False, {}."
        raise Mistaken("five_values", words)
    return None if result is None else (result, maze.agent_position)


STEP = Exercise(moves_in([[1, 2, 0, 3]]), step, [
    Mistake("forgets_the_move", {"self.agent_position = ahead": "pass"},
        "You return the new position, but the world forgets it. Set self.agent_position too."),
    Mistake("stays", {"self.agent_position = ahead": "pass", "ahead, 1000": "(row, column), 1000",
        "ahead, -1": "(row, column), -1"},
        "Your agent never moves. Set self.agent_position to the square ahead, with a single =."),
    Mistake("old_position", {"ahead, 1000": "(row, column), 1000",
        "ahead, -1": "(row, column), -1"},
        "You return where the agent was. The observation is where it is after the step."),
    Mistake("flags_swapped", {"True, False": "False, True"},
        "At the goal, your True is in the wrong place. Terminated is the third value."),
    Mistake("reports_the_wall", {"return self.agent_position": "return ahead"},
        "At a wall you return the square ahead. The observation is where the agent really is."),
    Mistake("stops_before_goal", {"self.agent_position = ahead":
        "if self.map[ahead] != GOAL: self.agent_position = ahead"},
        "At the goal, self.agent_position is not changed. The agent moves onto the goal too."),
    Mistake("forgets_the_start", {"self.agent_position = ahead":
        "if self.map[ahead] == START: return None\n    self.agent_position = ahead"},
        "You have no rule for a step onto the start. It acts as floor."),
    Mistake("all_floor", {"self.map[ahead] == WALL": "False", "self.map[ahead] == GOAL": "False"},
        "Every square acts as floor. Test what the map holds there: self.map[ahead]. "
        "(And `x == FLOOR or START` is always true. Write `x == FLOOR or x == START`.)"),
],
    draw=any_move, run=as_a_method,
    shows="self.map is the grid. What step returns, and then self.agent_position:",
)  # fmt: skip


def next_cell(position, action, height, width):
    """The (row, column) after `action`, on a grid whose edges stop the agent."""
    down, right = action_map[action]
    row, column = position[0] + down, position[1] + right
    if 0 <= row < height and 0 <= column < width:  # the last row is height - 1
        return row, column
    return position


def edge_cases():
    for height, width in [(2, 3), (3, 2), (1, 1), (4, 6)]:
        for position, action in product(np.ndindex(height, width), (1, 3, 0, 2)):
            yield position, action, height, width


def any_edge(r):
    height, width = r.randint(1, 9), r.randint(1, 9)
    return (r.randrange(height), r.randrange(width)), r.randrange(4), height, width


NEXT_CELL = Exercise(edge_cases(), next_cell, [
    Mistake("no_edges", {"0 <= row < height and 0 <= column < width": "True"},
        "Your agent walks off the grid. Test the new square before you move there."),
    Mistake("wraps", {"return position": "return row % height, column % width"},
        "Your edges wrap round, as the maze's do. Here an edge stops the agent."),
    Mistake("one_too_far", {"< height": "<= height", "< width": "<= width"},
        "You walk off the bottom and right edges. Counting starts at 0, so which row is the last?"),
    Mistake("not_zero", {"0 <= row": "0 < row", "0 <= column": "0 < column"},
        "Your agent cannot enter row 0 or column 0. They are on the grid."),
    Mistake("stops_early", {"< height": "< height - 1", "< width": "< width - 1"},
        "Your agent cannot enter the last row or the last column. They are on the grid."),
    Mistake("below_zero", {"0 <= row": "row", "0 <= column": "column"},
        "You stop at the bottom and right edges only. A row or a column can also be too small."),
    Mistake("sizes_swapped", {"height, width)": "width, height)"},
        "Height and width are swapped. The height is the number of rows."),
    Mistake("x_and_y", {"down, right =": "right, down ="},
        "Your offsets are (x, y). A position is (row, column), so going down changes the row."),
    Mistake("upside_down", {"+ down": "- down"},
        "Up and down are swapped. Row 0 is at the top, so going up makes the row smaller."),
    Mistake("mirrored", {"+ right": "- right"}, "Left and right are swapped. Action 2 is left."),
    Mistake("joins_tuples", {"down, right =": "return position +"},
        "In Python, + joins two tuples end to end. Add the rows and the columns separately."),
], draw=any_edge)  # fmt: skip


def move_with_traps(grid, position, action):
    """The rules of a maze with traps. Returns (new position, reward, terminated)."""
    height, width = grid.shape
    down, right = action_map[action]
    ahead = (position[0] + down) % height, (position[1] + right) % width
    if grid[ahead] == TRAP:  # the one new rule
        row, column = np.argwhere(grid == START)[0].tolist()
        return (row, column), -50, False  # back at the start, but in the same episode
    if grid[ahead] == WALL:
        return position, -10, False
    if grid[ahead] == GOAL:
        return ahead, 1000, True
    return ahead, -1, False


TRAP_MAPS = [[2, 0, 4, 3]], [[3, 4, 0, 2, 1]], [[0, 4, 1, 3], [1, 0, 2, 0], [0, 0, 4, 0]]

MOVE_WITH_TRAPS = Exercise(moves_in(*TRAP_MAPS), move_with_traps, [
    Mistake("trap_is_floor", {"grid[ahead] == TRAP": "False"},
        "Your traps act as floor. Look for the trap in the square ahead, before the other rules."),
    Mistake("only_traps", {"grid[ahead] == WALL": "False", "grid[ahead] == GOAL": "False"},
        "Your walls and goal act as floor. The old rules still hold."),
    Mistake("trap_ends", {"-50, False": "-50, True"},
        "Your trap ends the episode. The agent goes back to the start, but the same game goes on."),
    Mistake("stays_in_trap", {"return (row, column)": "return ahead"},
        "Your agent is left on the trap. The trap must also change where the agent is."),
    Mistake("trap_is_wall", {"return (row, column)": "return position"},
        "Your trap leaves the agent where it was, as a wall does. It should go to the start."),
    Mistake("start_as_number", {"return (row, column)": "return START"},
        "START is the number that marks the start. Find the position where the grid holds it."),
    Mistake("all_starts", {"return (row, column)": "return [(row, column)]"},
        "np.argwhere gives a list of positions. Take the first one."),
    Mistake("where_gives_arrays", {"return (row, column)": "return np.where(grid == START)"},
        "np.where gives an array of rows and an array of columns. A position is two numbers."),
    Mistake("no_wrapping", {" % height": "", " % width": ""},
        "Your edges do not wrap round. Use % with the height and the width, as step does."),
    Mistake("fixed_size", {"grid.shape": "10, 10"},
        "Not every map is 10 by 10. Read the height and the width from grid.shape."),
    Mistake("fixed_start", {"return (row, column)": "return (0, 0)"},
        "You send the agent to (0, 0). Each map has its own start, so look for it."),
    Mistake("hard_maps_start", {"return (row, column)": "return (1, 1)"},
        "You send the agent to (1, 1), the start of this chapter's map. Other maps start "
        "elsewhere."),
], draw=lambda r: any_move(r, TRAP))  # fmt: skip


def route_return(env, actions):
    """The return from playing `actions` in a new episode."""
    env.reset()  # the world may have been left anywhere
    total = 0
    for action in actions:
        _, reward, terminated, _, _ = env.step(action)
        total += reward  # before the test, so that the goal's reward counts
        if terminated:
            break
    return total


def route_cases():
    yield from (([[2, 0, 3]], actions) for actions in ([3], [3, 3], [3, 3, 2]))
    for length in (1, 2, 4):
        for route in product((3, 1, 2), repeat=length):
            yield [[2, 0, 0, 1], [1, 0, 3, 1], [1, 1, 1, 1]], list(route)


def any_route(r):
    return [[2, 0, 1], [0, 0, 3]], r.choices(range(4), k=r.randrange(9))


def in_a_maze(answer, maze, actions):
    env = rl.Maze(maze, wrap=True)
    env.step(3)  # so that an answer which never resets is caught
    return answer(env, actions)


ROUTE_RETURN = Exercise(route_cases(), route_return, [
    Mistake("no_reset", {"env.reset()": "pass"},
        "You never start a new episode, so your route begins where the agent was left."),
    Mistake("never_stops", {"break": "pass"},
        "You keep stepping after the goal. One of the values from step tells you when to stop."),
    Mistake("resets_each_step", {"_, reward,": "env.reset()\n        _, reward,"},
        "You reset before every step, so the agent never gets far. Reset once, before the loop."),
    Mistake("index_as_action", {"in actions": "in range(len(actions))"},
        "You play the actions 0, 1, 2, ..., which are places in the list. Play what it holds."),
    Mistake("steps_twice", {"if terminated": "if env.step(action)[2]"},
        "Each call of step moves the agent. Call it once for each action, and keep its values."),
    Mistake("last_reward", {"total += reward": "total = reward"},
        "You give back only the last reward. The return counts every step."),
    Mistake("only_at_the_goal", {"return total": "return None", "break": "return total"},
        "You give back a sum only if the route reaches the goal. Other routes have a return too."),
],
    draw=any_route, run=in_a_maze,
    shows="env is Maze(maze), left in the middle of an episode.",
)  # fmt: skip
