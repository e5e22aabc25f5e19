"""import-linter contracts that follow the features, so that a new one needs no line of its own."""

import re

from importlinter import Contract, ContractCheck, output
from importlinter.contracts.layers import LayersContract

from bot.app.features import FEATURES

_ENTRANCE = re.compile(r"(bot\.features\.\w+\.)(?:handlers|commands|feature)\b")


class FeatureOrder(LayersContract):
    """The layers are the list of features."""

    def __init__(self, name, session_options, contract_options):
        layers = [feature.name for feature in reversed(FEATURES)]
        super().__init__(name, session_options, contract_options | {"layers": layers})


class OwnHandlers(Contract):
    """No feature imports another's handlers, commands or declaration."""

    def check(self, graph, verbose):
        imports = [
            f"{importer} -> {module}"
            for module in sorted(graph.modules)
            if (entrance := _ENTRANCE.match(module))
            for importer in sorted(graph.find_modules_that_directly_import(module))
            if importer.startswith("bot.features.") and not importer.startswith(entrance[1])
        ]
        return ContractCheck(kept=not imports, metadata={"imports": imports})

    def render_broken_contract(self, check):
        for line in check.metadata["imports"]:
            output.print_error(line)
