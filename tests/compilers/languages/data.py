"""The readers of JSON and YAML, which stand in for compilers."""

import json
from functools import partial

import yaml

from tests.compilers.base import Compiler


def errors(find_errors, files):
    return {file: find_errors(file.read_bytes()) for file in files}


def json_errors(data):
    try:
        json.loads(data)
    except json.JSONDecodeError as error:
        return [error.msg]
    return []


def yaml_errors(data):
    try:
        list(yaml.compose_all(data))
    except yaml.MarkedYAMLError as error:
        return [error.problem]
    return []


JSON = Compiler("json", (".json",), partial(errors, json_errors))
YAML = Compiler("yaml", (".yaml", ".yml"), partial(errors, yaml_errors))
