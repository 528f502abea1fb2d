# Replaces datetime.utcnow() and utcfromtimestamp(), deprecated in Python 3.12, with calls that give the same values.
#
# Both return naive datetimes. An aware one cannot be ordered against those, and prints differently, so a value that
# was naive stays naive: `datetime.now(timezone.utc).replace(tzinfo=None)`. That `replace` is left out only where the
# code goes on to set a time zone, or to take a part that has none. Going over to aware values is left to you.
#
# It assumes that a test which fakes the clock also fakes `now()`, as freezegun and time-machine do, and that a
# `default=` function is not pickled. Mocks and overrides of `utcnow` are reported. It keeps a common bug as it is:
# `utcnow().timestamp()` is wrong unless the local time zone is UTC.
- id: python-utcnow
  language: python
  message: &utcnow datetime.utcnow() is deprecated.
  metadata: &names
    astedit:
      given: [from datetime import datetime]
      imports: [from datetime import timezone]
  utils: &utils
    # What follows gives the same result for an aware value in UTC.
    zone-is-ignored:
      inside:
        kind: attribute
        field: object
        any:
          - has:
              field: attribute
              regex: ^(year|month|day|hour|minute|second|microsecond|date|time|weekday|isoweekday|isocalendar|toordinal|utctimetuple|ctime)$
          - has: {field: attribute, regex: ^replace$}
            inside:
              kind: call
              has: {field: arguments, has: {kind: keyword_argument, regex: ^tzinfo\b}}
    # `timezone` is something else here, such as Django's module or a parameter.
    name-is-taken:
      inside:
        stopBy: end
        any:
          - all:
              - kind: function_definition
              - any:
                  - has: {field: parameters, regex: '[(,]\s*timezone\b'}
                  - regex: \n\s*timezone\s*[=:]
          - all:
              - kind: module
              - regex: |
                  (?mx)
                  # It is imported from a module whose name does not start with `datet`,
                  ^\s* from \s+ ([^d\s] | d[^a] | da[^t] | dat[^e] | date[^t]) \S* \s+ import \s+ (\([^)]* | .*) \btimezone\b
                  # or defined at the top level.
                  | ^(def | class) \s+ timezone\b | ^timezone \s* [=:]
    # `f"{datetime.utcnow()=}"` prints its own source text.
    printed: {inside: {kind: interpolation, stopBy: end, has: {regex: ^=$}}}
  rule:
    all:
      - pattern: datetime.utcnow()
      - &stays-naive {not: {any: [{matches: zone-is-ignored}, {matches: name-is-taken}, {matches: printed}]}}
  fix: datetime.now(timezone.utc).replace(tzinfo=None)
- id: python-utcnow
  valid:
    - "import arrow\narrow.utcnow()"
    - "from clock import datetime\ndatetime.utcnow()"
    - "from datetime import datetime\ndef f(datetime):\n    return datetime.utcnow()"
    - "from datetime import datetime\nf'{datetime.utcnow()=}'"
  cases:
    - before: "from datetime import datetime\nlate = due < datetime.utcnow()"
      after: "from datetime import datetime, timezone\nlate = due < datetime.now(timezone.utc).replace(tzinfo=None)"
    - before: "import datetime as dt\ndt.datetime.utcnow().isoformat()"
      after: "import datetime as dt\ndt.datetime.now(dt.timezone.utc).replace(tzinfo=None).isoformat()"

- id: python-utcnow-part
  language: python
  message: *utcnow
  metadata: *names
  utils: *utils
  rule:
    all:
      - pattern: datetime.utcnow()
      - &may-be-aware
        matches: zone-is-ignored
        not: {any: [{matches: name-is-taken}, {matches: printed}]}
      - &not-made-utc
        not:
          inside:
            kind: attribute
            inside: {kind: call, has: {field: arguments, regex: &is-utc '^\(\s*tzinfo\s*=\s*((datetime|dt)\.)?timezone\.utc\s*,?\s*\)$'}}
  fix: datetime.now(timezone.utc)
- id: python-utcnow-part
  valid: ["from datetime import datetime\ndatetime.utcnow().replace(microsecond=0)"]
  cases:
    - before: "import datetime\ndatetime.datetime.utcnow().date()"
      after: "import datetime\ndatetime.datetime.now(datetime.timezone.utc).date()"
    - before: "import datetime\ndatetime.datetime.utcnow().replace(tzinfo=zone)"
      after: "import datetime\ndatetime.datetime.now(datetime.timezone.utc).replace(tzinfo=zone)"

- id: python-utcnow-aware
  language: python
  message: *utcnow
  metadata: *names
  utils: *utils
  rule:
    all:
      - pattern: datetime.utcnow().replace(tzinfo=$UTC)
      - &made-utc
        has: {field: arguments, regex: *is-utc}
        not: {any: [{matches: name-is-taken}, {matches: printed}]}
  fix: datetime.now($UTC)
- id: python-utcnow-aware
  valid: ["from datetime import datetime\ndatetime.utcnow().replace(tzinfo=paris)"]
  cases:
    - before: "from datetime import datetime, timezone\ndatetime.utcnow().replace(tzinfo=timezone.utc)"
      after: "from datetime import datetime, timezone\ndatetime.now(timezone.utc)"

- id: python-utcnow-aliased
  language: python
  message: *utcnow
  metadata: &aliased-names
    astedit:
      given: [from datetime import datetime]
      imports: [from datetime import timezone as dt_timezone]
  utils: *utils
  rule:
    all:
      - pattern: datetime.utcnow()
      - &needs-alias {matches: name-is-taken, not: {matches: printed}}
  fix: datetime.now(dt_timezone.utc).replace(tzinfo=None)
- id: python-utcnow-aliased
  valid: ["from datetime import datetime, timezone\ndatetime.utcnow()"]
  cases:
    - before: "from datetime import datetime\n\nfrom django.utils import timezone\n\ndatetime.utcnow()"
      after: |-
        from datetime import datetime
        from datetime import timezone as dt_timezone

        from django.utils import timezone

        datetime.now(dt_timezone.utc).replace(tzinfo=None)

- id: python-utcnow-default
  language: python
  message: *utcnow
  metadata: *names
  utils: *utils
  rule:
    all:
      - pattern: datetime.utcnow
      - inside: {kind: keyword_argument, regex: '^(default|default_factory|factory|onupdate|load_default)\b'}
      - not: {matches: name-is-taken}
      # Django cannot write a lambda into a migration.
      - not: {inside: {stopBy: end, all: [{kind: module}, {regex: \b(from|import)\s+django\b}]}}
  fix: "lambda: datetime.now(timezone.utc).replace(tzinfo=None)"
- id: python-utcnow-default
  valid:
    - "from datetime import datetime\nclass A:\n    clock = datetime.utcnow"
    - "from datetime import datetime\nfrom django.db import models\nmodels.DateTimeField(default=datetime.utcnow)"
  cases:
    - before: "from datetime import datetime\nColumn(default=datetime.utcnow)"
      after: "from datetime import datetime, timezone\nColumn(default=lambda: datetime.now(timezone.utc).replace(tzinfo=None))"

- id: python-utcfromtimestamp
  language: python
  message: &utcfromtimestamp datetime.utcfromtimestamp() is deprecated.
  metadata: *names
  utils: *utils
  rule:
    all: [{pattern: datetime.utcfromtimestamp($SECONDS)}, *stays-naive]
  constraints: &one-value
    SECONDS: {not: {any: [{kind: list_splat}, {kind: dictionary_splat}, {kind: keyword_argument}]}}
  fix: datetime.fromtimestamp($SECONDS, timezone.utc).replace(tzinfo=None)
- id: python-utcfromtimestamp
  valid: ["from datetime import datetime\ndatetime.utcfromtimestamp(*args)", "import pandas\npandas.Timestamp.utcfromtimestamp(0)"]
  cases:
    - before: "from datetime import datetime\ndatetime.utcfromtimestamp(ms / 1000)"
      after: "from datetime import datetime, timezone\ndatetime.fromtimestamp(ms / 1000, timezone.utc).replace(tzinfo=None)"

- id: python-utcfromtimestamp-part
  language: python
  message: *utcfromtimestamp
  metadata: *names
  utils: *utils
  rule:
    all: [{pattern: datetime.utcfromtimestamp($SECONDS)}, *may-be-aware, *not-made-utc]
  constraints: *one-value
  fix: datetime.fromtimestamp($SECONDS, timezone.utc)
- id: python-utcfromtimestamp-part
  valid: ["from datetime import datetime\ndatetime.utcfromtimestamp(t).timetuple()"]
  cases:
    - before: "from datetime import datetime\ndatetime.utcfromtimestamp(t).year"
      after: "from datetime import datetime, timezone\ndatetime.fromtimestamp(t, timezone.utc).year"

- id: python-utcfromtimestamp-aware
  language: python
  message: *utcfromtimestamp
  metadata: *names
  utils: *utils
  rule:
    all: [{pattern: datetime.utcfromtimestamp($SECONDS).replace(tzinfo=$UTC)}, *made-utc]
  constraints: *one-value
  fix: datetime.fromtimestamp($SECONDS, $UTC)
- id: python-utcfromtimestamp-aware
  valid: ["from datetime import datetime\ndatetime.utcfromtimestamp(t).replace(tzinfo=paris)"]
  cases:
    - before: "import datetime\ndatetime.datetime.utcfromtimestamp(t).replace(tzinfo=datetime.timezone.utc)"
      after: "import datetime\ndatetime.datetime.fromtimestamp(t, datetime.timezone.utc)"

- id: python-utcfromtimestamp-aliased
  language: python
  message: *utcfromtimestamp
  metadata: *aliased-names
  utils: *utils
  rule:
    all: [{pattern: datetime.utcfromtimestamp($SECONDS)}, *needs-alias]
  constraints: *one-value
  fix: datetime.fromtimestamp($SECONDS, dt_timezone.utc).replace(tzinfo=None)
- id: python-utcfromtimestamp-aliased
  valid: ["from datetime import datetime\ndatetime.utcfromtimestamp(t)"]
  cases:
    - before: "from datetime import datetime\ndef f(t, timezone):\n    return datetime.utcfromtimestamp(t)"
      after: |-
        from datetime import datetime
        from datetime import timezone as dt_timezone
        def f(t, timezone):
            return datetime.fromtimestamp(t, dt_timezone.utc).replace(tzinfo=None)

- id: python-utcnow-faked
  language: python
  message: Code that calls now() or fromtimestamp() instead does not reach this mock or override. Fake those too.
  rule:
    # This spares most files the parsing.
    all: [{any: [{regex: utcnow}, {regex: utcfromtimestamp}]}]
    any:
      - kind: attribute
        regex: (?i)(dt|date|time|mock)\w*\.(utcnow|utcfromtimestamp)\.(return_value|side_effect)$
      - kind: assignment
        has: {field: left, regex: '\.(utcnow|utcfromtimestamp)$'}
      - kind: identifier
        regex: ^(utcnow|utcfromtimestamp)$
        inside:
          kind: function_definition
          field: name
          inside:
            kind: class_definition
            stopBy: {kind: class_definition}
            has: {field: superclasses, regex: datetime\b}
- id: python-utcnow-faked
  valid: ["def utcnow(): ...", "class Clock:\n    def utcnow(self): ..."]
  invalid:
    - mock_datetime.utcnow.return_value = noon
    - "class Frozen(datetime):\n    @classmethod\n    def utcnow(cls): ..."
