"""From tokens to a tree, by recursive descent: sums of products of powers."""

from dataclasses import dataclass
from functools import reduce
from math import e, pi

from ..errors import InputError
from .bars import bars_as_brackets
from .functions import INVERSES
from .spelling import plain
from .tokens import Token
from .tree import Call, Node, Number, Variable, is_constant
from .variables import two_variables, without_left_side

MAX_LENGTH = 200
MAX_DEPTH = 40
_END = Token("end", "")
_MINUS_ONE = Call("negative", (Number(1),))


@dataclass(frozen=True)
class Parsed:
    tree: Node
    variables: tuple[str, str]


def parse(text: str) -> Parsed:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The formula is longer than {MAX_LENGTH} characters.")
    tokens, declared = without_left_side(plain(text))
    if not tokens:
        raise InputError("Type a formula in x and y, such as x^2 + 3y^2.")
    texts = [token.text for token in tokens]
    if texts.count("(") != texts.count(")"):
        raise InputError("The brackets do not match: each ( needs a ).")
    variables = two_variables(tokens, declared)
    return Parsed(_Parser(bars_as_brackets(tokens)).whole(), variables)


def _either(what: str, first: str, second: str) -> InputError:
    return InputError(f"It is not clear {what}. Write it as in {first} or {second}.")


def _begins_factor(token: Token) -> bool:
    return token.kind not in ("symbol", "end") or token.text == "("


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.place, self.depth = tokens, 0, 0

    def peek(self, ahead: int = 0) -> Token:
        place = self.place + ahead
        return self.tokens[place] if 0 <= place < len(self.tokens) else _END

    def take(self, *texts: str) -> str | None:
        """Move past the next token if it is one of these."""
        if self.peek().text not in texts:
            return None
        self.place += 1
        return self.peek(-1).text

    def whole(self) -> Node:
        tree = self.sum()
        if self.peek() is not _END:
            raise self.unexpected()
        return tree

    def unexpected(self) -> InputError:
        if self.peek().text == ",":
            return InputError("A comma belongs in max or min alone. Write decimals with a point.")
        return InputError("Something is missing beside an operator or a bracket.")

    def sum(self) -> Node:
        node = self.product()
        while sign := self.take("+", "-"):
            node = Call(sign, (node, self.product()))
        return node

    def product(self) -> Node:
        node, divided = self.signed(), False
        while (operator := self.take("*", "/")) or _begins_factor(self.peek()):
            if not operator:
                self.check_silent_product(divided)
            node, divided = Call(operator or "*", (node, self.signed())), operator == "/"
        return node

    def check_silent_product(self, after_division: bool) -> None:
        before, after = self.peek(-1), self.peek()
        rest = [
            token.kind if token.kind == "number" else token.text
            for token in self.tokens[self.place :]
        ]
        fraction = rest[:4] == ["frac", "(", "number", ")"] or not after.text.isascii()
        if (
            before.kind == "number"
            and self.peek(-2).text != "^"
            and fraction
            and rest[0] in ("frac", "number")
        ):
            raise InputError("Write a mixed number such as 2½ as 2.5, or a product with *.")
        if rest == ["(", "number", ")"] and not after.glued:
            raise InputError("That looks like an equation’s number. Remove it, or put * before it.")
        if after.kind == "number":
            raise InputError(
                f"An operator is missing before {after.text}: write ^{after.text} for a power, "
                f"or *{after.text} for a product."
            )
        if after_division:
            numbers = before.kind == self.peek(-3).kind == "number" and self.peek(-4).text != "^"
            coefficient = numbers and after.text not in ("π", "√", "sqrt")  # 1/2x is x/2
            named = after.kind == "function" or after.text == "e"
            if not (coefficient or (not after.glued and (named or before.text == ")"))):
                raise _either("how much lies below the /", "1/(xy)", "(1/x)y")

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH + 1:
            raise InputError(f"The formula is nested more than {MAX_DEPTH} deep.")
        sign = self.take("+", "-")
        node = self.signed() if sign else self.power()
        self.depth -= 1
        return Call("negative", (node,)) if sign == "-" else node

    def power(self) -> Node:
        base = self.atom()
        if not self.take("^"):
            return base
        first, exponent = self.peek(), self.signed()
        if first.text != "(" and self.exponent_may_go_on(base, exponent, first):
            raise _either("where the power ends", "e^(2x)", "e^(2)x")
        return Call("^", (base, exponent))

    def exponent_may_go_on(self, base: Node, exponent: Node, first: Token) -> bool:
        """Nobody doubts x^2y, but e^2x, e^-xy, e^-x^2/2 and x^1/2 are each read in two ways."""
        after = self.peek()
        if after.text == "/":
            falling = first.text == "-" and is_constant(base) and not is_constant(exponent)
            return exponent in (Number(1), _MINUS_ONE) or (
                falling and self.peek(1).kind == "number"
            )
        if not _begins_factor(after) or after.kind == "function":
            return False
        if is_constant(exponent):
            return is_constant(base) and (after.glued or after.text == "(")
        return after.glued

    def atom(self) -> Node:
        token = self.peek()
        if token.text == "(":
            return self.bracketed(1)[0]
        if not _begins_factor(token):
            raise self.unexpected()
        self.place += 1
        match token.kind:
            case "number":
                return Number(token.number)
            case "variable":
                return Variable(token.text)
            case "constant":
                if token.text == "e" and self.power_of_e_has_fallen():
                    raise _either("whether e is raised to a power", "e^(-x)", "-x + e")
                return Number(e if token.text == "e" else pi, token.text)
        return self.call(token.text)

    def power_of_e_has_fallen(self) -> bool:
        """Copied from a page, eˣ and e⁻²ˣ arrive as ex and e−2x."""
        ahead = int(self.peek().text == "-")
        ahead += int(self.peek(ahead).kind == "number")
        return self.peek(ahead).kind == "variable" or self.peek(ahead).text == "("

    def bracketed(self, count: int | None, name: str = "") -> list[Node]:
        """Return the `count` things between brackets, or with None any two or more."""
        parts = [self.sum()] if self.take("(") else []
        while parts and count != 1 and self.take(","):
            decimal = self.peek(-2).kind == self.peek().kind == "number" and self.peek().glued
            parts.append(self.sum())
            if decimal and (len(parts) > 2 or self.peek().text == ","):
                raise InputError("Write decimals with a point, and a space after each comma.")
        if count != 1 and len(parts) != (count or max(2, len(parts))):
            raise InputError(
                f"{name} takes two values, as in {name}(x, 2). If it is a heading, drop it."
            )
        if not (parts and self.take(")")):
            raise self.unexpected()
        return parts

    def call(self, name: str) -> Node:
        if name == "frac":
            return Call("/", (*self.bracketed(1), *self.bracketed(1)))
        if name == "pow":
            return Call("^", tuple(self.bracketed(2, name)))
        if name in ("max", "min"):
            return reduce(lambda a, b: Call(name, (a, b)), self.bracketed(None, name))
        if name in ("√", "sqrt"):
            return self.root()
        if not self.take("^"):
            return Call(name, (self.argument(name),))
        exponent = Call("negative", (self.atom(),)) if self.take("-") else self.atom()
        if exponent != _MINUS_ONE:
            return Call("^", (Call(name, (self.argument(name),)), exponent))
        if name not in INVERSES:
            raise _either(f"what {name}⁻¹ means", f"1/{name}(x)", "the inverse’s own name")
        return Call(INVERSES[name], (self.argument(name),))

    def root(self) -> Node:
        """Text has no line over a root, so without brackets only one thing may follow it."""
        bracketed, radicand = self.peek().text in ("(", "abs"), self.atom()
        after = self.peek()
        if bracketed and isinstance(radicand, Number) and after.text == "(" and after.glued:
            raise InputError("Write a higher root as a power, as in x^(1/3), or with cbrt.")
        added = after.text in ("+", "-") and self.peek(1).text != "√"
        unclear = after.text == "^" or (_begins_factor(after) and after.glued)
        if not bracketed and (unclear or (added and (after.glued or is_constant(radicand)))):
            raise _either("how much lies under the root", "√(x^2 + y)", "√(x^2) + y")
        return Call("sqrt", (radicand,))

    def argument(self, name: str) -> Node:
        """Without brackets a function takes the product after it, up to the next function."""
        first, second = self.peek(), self.peek(1)
        if first.text in ("(", "abs"):
            return self.atom()
        # sin2x may have been sin²x, and log3(x) may have been log₃ x.
        fallen = second.text == "(" or (first.text in ("2", "10") and second.kind == "variable")
        if first.kind == "number" and first.glued and fallen:
            other = "log(x)/log(2)" if name == "log" else f"{name}(x)^2"
            raise _either(f"what {name}{first.text} means", f"{name}(2x)", other)
        if not _begins_factor(first):
            raise InputError(f"Something is missing after {name}, as in {name}(x).")
        node = self.signed()
        while _begins_factor(after := self.peek()):
            varies = not is_constant(node)
            if after.text != "abs" and (after.kind == "function" or (after.text == "e" and varies)):
                break
            if varies and after.text in ("(", "abs"):
                raise _either(f"what {name} applies to", f"{name}(x)(y + 1)", f"{name}(x(y + 1))")
            self.check_silent_product(after_division=False)
            node = Call("*", (node, self.signed()))
        if self.peek().text in ("*", "/") and self.peek(1).kind != "function":
            raise _either(
                f"what {name} applies to",
                f"{name}(x{self.peek().text}2)",
                f"{name}(x){self.peek().text}2",
            )
        return node
