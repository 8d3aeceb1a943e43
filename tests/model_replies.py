"""Replies in the manner of language models, written for these tests. Each is some reasoning, and then a final answer.

In a template, {moves} is the route that the reply settles on, {cells} and {steps} spell it in other ways, and {other}
is a different route, of which one is right and one is wrong.
"""

MAZE = ["S..#.", ".#...", ".#.#.", "...#G"]
SHUT = ["S..#.", ".#.#.", ".#.#.", "...#G"]
RIGHT, WRONG = "RRDRRDD", "DDDRRRR"

# Each ends just where the final answer goes.
BEFORE_A_ROUTE = [
    "",
    "Sure!\n\n",
    "Let me solve this step by step.\n\n1. The start S is at (0,0).\n2. The goal G is at (3,4).\n3. Walls cannot "
    "be crossed.\n\nThe shortest path is:\n{steps}\n\n",
    "I'll use breadth-first search. If there is no path, I should write infeasible.\n\nFrom (0,0), I can go:\n"
    "- Right to (0,1)\n- Down to (1,0)\n\nFrom (0,1):\n- Up: out of bounds\n- Down: blocked\n- Right: (0,2)\n\n"
    "Continuing in this way, we reach G.\n\nThe path is: {cells}\n\nConverting to directions: {moves}\n\n",
    "To find the shortest path from `S` to `G`, we analyze the grid:\n\n```\nS..#.\n.#...\n.#.#.\n...#G\n```\n\n"
    "### Step 1: Identify the ends\n- Start: (0, 0)\n- Goal: (3, 4)\n\n### Step 2: Explore\nWe can move up, down, "
    "left, right.\n\n### Final Answer\n",
    "One option is {other}. Hmm, let me check that again. It may hit a wall.\n\nLet me try another way: {moves}\n\n"
    "That works. So the shortest path is:\n\n",
    "Okay, so I need to find a path. Let's see. Could it be {other}? No. Wait, is there no path at all? Let me look "
    "again. Down first is a dead end, so there is no path that way. Right, so I go along the top.\n\nTherefore, "
    "the answer is ",
    "<think>\nMaybe the answer is {other}. Answer: {other}. No wait. There is no path. Hm, yes there is.\n</think>\n\n",
    "The answer should be in the format <answer>up up left</answer>, or <answer>infeasible</answer> if no path "
    "exists.\n\nI searched the grid with BFS.\n\n",
    "**Solution:**\n\n1. **Locate the ends.** S is top-left and G is bottom-right.\n2. **Search.** Going down leads "
    "nowhere.\n3. **Trace back** from G.\n\n**Path:** {moves}\n\nThis takes 7 steps and avoids all the walls.\n\n",
    "Path 1: {other}\nPath 2: {moves}\n\nPath 1 is no good. Thus, the sequence of directions is: ",
    "Queue: [(0,0)]\nVisit (0,0). Neighbours: (0,1), (1,0)\nVisit (1,0). Neighbours: (2,0)\nVisit (3,2). New cells: "
    "none\nQueue: []\nOops, I forgot (0,1). Starting again from there gives a path.\n\nAnswer: ",
    'We can use code:\n\n```python\ndirs = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nif not queue:\n    return "infeasible"\n'
    "```\n\nRunning it, we get:\n\n",
    "Here is the path, move by move:\n\n{bullets}\n\nAs a sequence of directions:\n",
    "The grid has 4 rows and 5 columns. BFS finds the goal after 7 moves. ",
    "| Row | Cells |\n|---|---|\n| 0 | S..#. |\n| 1 | .#... |\n\nSince we cannot go through (0,3), the output is:\n\n",
    "Let's denote the moves:\n- up: (-1, 0)\n- down: (1, 0)\n- left: (0, -1)\n- right: (0, 1)\n\nThe shortest path "
    "from S to G is {moves}.\n\n",
    "The directions are {moves}\n",
    "我们用广度优先搜索来找最短路径。\n\n",
    "One possible shortest path is:\n\\[\n{cells}\n\\]\n\nThis corresponds to the moves:\n\n",
]
BEFORE_A_CLAIM = [
    "",
    "I ran BFS from S. It visits (0,0), (0,1), (1,0) and the rest of the left side, and never reaches G.\n\n",
    'If no path exists, the answer is "infeasible". Let\'s check.\n\nOne try is {other}, but that crosses a wall.\n\n'
    "Column 3 is all walls. Therefore, the answer is ",
    "Let me trace it.\n\n- Right: (0,1), (0,2), then a wall. No path.\n- Down: (1,0), (2,0), (3,0). Dead end.\n\n"
    "All of the ways are blocked, so the output is:\n\n",
    "<think>The path is {other}. No, (3,3) is a wall.</think>\n",
    "Is there a way round the wall? No. Can we go under it? No. The goal is cut off by the fourth column. ",
    "### Analysis\n\nPossible moves from (3,2): up, left\nPossible moves from (0,2): down, left\n\n### Conclusion\n\n",
]
WRAPPERS = {
    "tag": "<answer>{}</answer>",
    "tag on lines": "<answer>\n{}\n</answer>",
    "box": "$\\boxed{{\\text{{{}}}}}$",
    "bold": "**{}**",
    "code": "`{}`",
    "fence": "```\n{}\n```",
    "none": "{}",
    "full stop": "{}.",
}
# Each follows a final answer, and takes it back.
RETRACTIONS = [
    "Wait, that is not right.",
    "Hmm, that crosses a wall.",
    "Actually, I am not sure.",
    "No, that fails at the third step.",
    "This path hits a wall, so it doesn't work.",
    "That is incorrect.",
    "Oops! Let me start over.",
    "On second thought, the grid is different from what I assumed.",
    "But (1,3) could be a wall.",
    "Scratch that.",
    "Ignore the above.",
    "Please disregard that.",
    "You can ignore it.",
    "I made an error there.",
    "I take that back.",
    "Sorry, I misread the maze.",
    "However, I cannot confirm it.",
    "Let me reconsider.",
    "That can't be right.",
    "That's not it.",
    "I have changed my mind.",
    "Let me verify this by walking from",
    "Let me double-check.",
]
# Each follows a final answer, and gives {moves} in its place.
CORRECTIONS = [
    "Wait, that hits a wall. The correct path is {moves}.",
    "Correction: {moves}",
    "Oops, it should be {moves}.",
    "Let me redo it.\n\n**{moves}**",
    "Hmm, no.\n\nFinal answer: {moves}",
    "That was wrong.\n\n<answer>{moves}</answer>",
]
# Each follows a final answer, and leaves it standing.
CLOSING_REMARKS = [
    "I hope this helps!",
    "Let me know if you need anything else.",
    "Let me know if you want it as coordinates instead.",
    "Let me know if you'd like to verify it!",
    "This path avoids all walls and takes 7 steps.",
    "It does not cross any wall. There is no shorter path.",
    "This path does not contain any walls.",
    "This route doesn't use diagonal moves.",
    "This path navigates around the blocked cells.",
    "This should be the shortest path.",
    "The path is optimal, so a shorter one is impossible.",
    "Therefore, a shorter path is not possible.",
    "However, other shortest paths may exist.",
]
REMARKS = [
    *CLOSING_REMARKS,
    "No move is illegal.",
    "I checked it, and the answer is correct.",
    "The answer is based on BFS.",
    "I can't find a shorter one.",
    "We go right at (1,2) instead of down, since (1,1) is a wall.",
    "The walls are (0,3), (1,1), (2,1), (2,3).",
    "The last two moves are down, down.",
    "And that's it!",
    "Explanation:\n{steps}",
    "The cells are {cells}.",
    "Confidence: high",
]
# Each has a word that could be an answer, and is none.
ONE_WORD = [
    "So the path is right.",
    "So the answer is right.",
    "Walls crossed:\n**None**",
    "Walls crossed: **none**",
    "So a shorter path is impossible.",
    "Is there a shorter path? Answer: No.",
]
# Each rules out RIGHT, with no word of regret.
RULINGS_OUT = [
    "On closer inspection, (1,2) is a wall.",
    "Looking again, cell (1,2) is blocked.",
    "There is a wall at (1,3).",
    "Let me verify. (0,1) is open. (0,2) is open. (1,2) is a wall!",
    "Row 1 is shut, so the maze has no solution.",
    "Row 1 is shut, so the goal is cut off.",
    "Is (1,2) open? Answer: no.",
    "This does not reach the goal.",
    "If you look closely, this path hits a wall.",
    "But that hits a wall, so I need another path.",
]

SMALL = ["S.#", "..#", "#.G"]
# Whole replies about SMALL, whose final answer is its route RDDR.
PLAINLY_RIGHT = [
    "Answer: RDDR\n\nLet me verify: each cell is open.\n\n**RDDR**",
    "My answer:\n1. right\n2. down, past the wall\n3. down\n4. right\n\n**right down down right**",
    "Grid:\n* O X\nO O X\nX O #\nright down down right",
    "Using breadth-first search, the shortest path from * to # is:\n\n**right down down right**",
    'Therefore, the sequence of directions is "right down down right".\n\nright down down right',
    'Therefore, the sequence of directions is "right down down right".',
    "So the answer is: **right down down right**.",
    "The shortest path is **right down down right** (4 steps).",
    "The answer is therefore right down down right.",
    "**Answer:**  \nright down down right",
    "**Answer**: right down down right",
    "Answer:\n**\nright down down right\n**",
    "Thus:\n**\nright down down right\n**",
    "I found it. **\nright down down right\n**",
    "The final answer is $\\boxed{right down down right}$. I hope it is correct.",
    "Final Answer: The final answer is right down down right. I hope it is correct.",
    "The final answer is: right down down right",
    "## Step 5: Write it\nThe path is right, down, down, right.\n\nThe final answer is: **right down down right**",
    "Here's the path:\n\n* right\n* down\n* down\n* right\n\nright down down right",
    "Here's the path:\n\n* right\n* down\n* down\n* right",
    "The path is:\nright\ndown\ndown\nright",
    "The path is:\n\n1. right\n\n2. down\n\n3. down\n\n4. right",
    "Path: * -> (0,1) -> (1,1) -> (2,1) -> #\nMoves: right, down, down, right\n**right down down right**",
    "The path is clear, so we just need to go right, down twice and right.\n\nright down down right",
    "We go right, then down, down and right. right down down right",
    "Based on my analysis, here is the shortest path: right down down right",
    "After exploring all options, I found that the shortest path is: right down down right",
    "After checking each cell, the shortest path that avoids the X cells is right down down right.",
    "The path would be: right down down right",
    "The shortest path can be described as: right down down right",
    "Let me check: (0,1) is O ✓, (1,1) is O ✓.\n\nright down down right",
    "This gives us: right down down right",
    "Output: right down down right",
    "Result:\nright down down right",
    "Since (0,2) is blocked, we can't go straight. So my answer is right down down right",
    "---\n\n**Final Answer:**\n\n**right down down right**\n\n---",
    "> right down down right",
    "Answer:\n> right down down right",
    "✅ **Final answer:** `right down down right`",
    "The route is right down down right ✅",
    "<reasoning>x</reasoning>\n<answer>right down down right</answer>",
    "<answer>right down down right</answer>\n<reasoning>Because I say so</reasoning>",
    "<answer>The shortest path is right down down right.</answer>",
    "<answer>\n```\nright down down right\n```\n</answer>",
    "**<answer>right down down right</answer>**",
    "```xml\n<answer>right down down right</answer>\n```",
    "<ANSWER>right down down right</ANSWER>",
    '<answer>"right down down right"</answer>',
    "<answer> right down down right </answer>.",
    "<answer>right down down right</answer>\n\nExplanation of the answer:\nWe go round the wall.",
    "Answer: right down down right\n\nThe cell (0,2) is a wall, so we cannot go right twice.",
    "Here is the answer in the required format: <answer>right down down right</answer>",
    "I will give the final answer:\nright down down right",
    "Solution exists:\n1 1 0\n0 1 0\n0 1 1",
    "Following is the solution\n1 1 0\n0 1 0\n0 1 1",
    "Path found!\n1 1 0\n0 1 0\n0 1 1",
    "1 1 0\n\n0 1 0\n\n0 1 1\n\n",
    "The solution matrix is:\n\n\\[\n\\begin{bmatrix} 1 & 1 & 0 \\\\ 0 & 1 & 0 \\\\ 0 & 1 & 1 \\end{bmatrix}\n\\]",
    "Here is the route drawn:\n\nS*#\n.*#\n#*G",
    "Here is the solved maze:\n```\nS x #\n. x #\n# x G\n```",
    'Sure, here it is:\n{\n  "path": ["right", "down",\n   "down", "right"]\n}',
    '{"answer": "The path is RDDR."}',
    '{"reasoning": "if no path: none", "answer": "right down down right"}',
    "ANSWER: RDDR",
    "RDDR\r\n",
    "Right, Down, Down, Right.",
    "Path:\n[(0, 0),\n (0, 1),\n (1, 1),\n (2, 1),\n (2, 2)]",
    "Step 1: right\nStep 2: down\nStep 3: down\nStep 4: right\n\nSo the moves are right down down right.",
    "It is 4 steps long.\n\nright down down right",
    "The shortest path has 4 moves: right down down right",
    "The shortest path has length 4.\nright down down right",
    "Total moves: 4\nright down down right",
    "RR\n\nno wait\n\nThe path is RDDR",
    "You should go right, down, down, right.",
    "The rat should move <answer>RDDR</answer> to reach the goal.",
    "Here is the answer in the requested format: <answer>RDDR</answer>\n\nIt takes 4 moves.",
    "```\nA fence that is never closed.\n\n<answer>RDDR</answer>",
    "Here is the route:\n```\nS*#\n.*#\n#*G\n```\nThe path is marked with `*`.",
    "Answer: RDDR\n\n```\nS*#\n.*#\n#*G\n```",
    "RR DD\n\nNo, wait.\n\nThe path is R DD R",
]
# Their final answer is that there is no route.
PLAINLY_NONE = [
    "No path exists.",
    "There is no path. The start is enclosed by walls.",
    "<answer>none</answer>\n\nI cannot find any route.",
    "Therefore, there is no path from * to #.",
    "I searched.\n\nThere is no valid path from the start to the destination.",
    "Since the destination is surrounded by X's, it is unreachable.\n\n**infeasible**",
    'Since there is no path, the answer is "infeasible".',
    "In this case, the answer is infeasible.",
    "Thus the path is infeasible.",
    "So we output: infeasible",
    "Therefore, I should write:\n\ninfeasible",
    "No path can reach #.\n\ninfeasible",
    "It's not possible to reach the destination. infeasible",
    "Output: -1",
    "Path: None",
    "Answer: infeasible\n\nThe goal cannot be reached, as it is not connected to the start.",
    "No solution found",
    "No path found!",
    "Solution does not exist",
    "There is no path.\n\nAnswer: -1",
    "I cannot find any path, so it is:\n**infeasible**",
    "Because walls surround it, the goal cannot be reached.",
    '{"path": "none"}',
    "False",
]
# They have no final answer, or it is in doubt.
IN_DOUBT = [
    "So the answer is RDDR. Let me verify. The first cell is open.",
    "Answer: RDDR\n\nThe last move crosses a wall.",
    "I found it.\n\nDirections used: right, down",
    "The final two moves are down right.",
    "At (2,1).\nNew cells: none",
    "2\nDRDR\nRDDR",
    "Directions: right, down **right down down right**",
    "Move right to (0,1)\nMove right to (0,2)\nright right right",
    "Go right to (0,1). The path from (0,1) to the goal is down down right.",
    "I go right past the wall.\nGo down.\nGo down.\nGo right.",
    "Path:\n- right, avoiding the wall\n- down\n- down\n- right",
    "Answer:\n- right\n- down, past the wall\n- down\n- right",
    "Answer: right down\nthen past the wall go down right.",
    "You said the path is right down down right.",
    "Is the path right down down right?",
    "Is it this?\n\nright down down right",
    "The answer might be right down down right",
    "For example:\nright down down right",
    "Going down:\nNo path.",
    "Can we go down? Impossible.",
    "Try going down. There is no path.",
    "There is no path from (1,0).",
    "This path is impossible.",
    "The maze is:\n1 1 0\n1 1 0\n0 1 1",
    "RD DR",
    '["RD", "DR"]',
    "RDDR\nDRDR",
    "4",
    "The answer is 4.",
    "\\boxed{DDRR} or \\boxed{RDDR}",
    "<answer>right down down right",
    "<answer>right down down right</answer",
    "<answer>DDRR</answer> no: <answer>right down down right",
    "\\boxed{right down down right",
    "The path so far: right down",
    "The answer is **right down down right",
    "The path is right down down right,",
    "The path is right down down right ->",
    "The path is right down down right...",
    "S.#\n..#\n#.G",
    "My first answer: right down down right\nLet me think more about",
    "Wrong answer: right down down right",
    "Path A: DDRR\nPath B: RDDR",
    "right down down right\nright down down right",
    "Answer: RDDR\nAnswer:",
    "If there is no path, the answer is infeasible.",
    "If there is no path, answer: infeasible.\nLet me begin.",
    'The task says: output "infeasible"',
    'When no path exists, the output should be "infeasible".',
    "Otherwise, write infeasible.",
    "A sample output is right right down.",
    "No, because I can't.",
    "The answer is right down down right or maybe not",
    "<answer>right down down right</answer>\n\nThe answer is down right down right, I think.",
    "Answer: right down down right\n\nAlso valid: down right down right",
    "Answer: right down down right\n\nNo path exists.",
    "right\n\ndown\n\ndown",
    "Shortest path: DRDR\nShortest path: RDDR",
    "Path 1: RDDR",
    "Can I go down from (1,0)? The answer is no.",
    "Can I go down from (1,0)? The answer is no. So I go to (1,1).",
    "Is (2,0) open? Answer: no.\nSo we go back.",
    "Tentative answer: RDDR\n\nNow I trace each cell. Start (0,0). Next (0,1).",
    "Let me parse the maze.\n\nStart: (0,0)\nGoal: (2,2)",
    "I will use BFS.\n\nDirections: up, down, left, right.",
    "I will use BFS.\n\nMoves: up, down",
    "From (0,0), the only way is right.",
    "Right. This is a maze.",
    "No. That is not needed.",
    "If there is no path I write <answer>none</answer>.\n\nThe grid has 3 rows.",
]

_NAMES = {"R": "right", "D": "down", "L": "left", "U": "up"}
_STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}


def spelt(word):
    return " ".join(map(_NAMES.get, word))


def filled(template, word, other):
    cells = [(0, 0)]
    for letter in word:
        cells.append((cells[-1][0] + _STEPS[letter][0], cells[-1][1] + _STEPS[letter][1]))
    moves = list(zip(map(_NAMES.get, word), cells[1:], strict=True))
    return template.format(
        moves=spelt(word),
        other=spelt(other),
        cells=" → ".join(map(str, cells)),
        steps="\n".join(f"{number}. Move {name} to {cell}" for number, (name, cell) in enumerate(moves, 1)),
        bullets="\n".join(f"- **{name.title()}** to {cell}" for name, cell in moves),
    )
