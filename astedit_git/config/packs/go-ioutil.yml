# Replaces the deprecated package io/ioutil with io and os. Each rule is followed by its tests.
#
# It assumes Go 1.16 or later, and that no other file of a package declares `io` or `os` at its top level.
#
# os.ReadDir gives fs.DirEntry values where ioutil.ReadDir gave fs.FileInfo, so a call is rewritten only if nothing but
# the names, `IsDir` and the count is read. The new call does not stat the entries, so it also succeeds on a folder
# that can be listed but not entered. Any other use of ioutil.ReadDir is reported as a leftover.
- id: go-ioutil-read-all
  language: go
  message: Use io.ReadAll.
  rule: {pattern: ioutil.ReadAll}
  fix: io.ReadAll
  metadata: &to-io
    astedit: {given: ['import "io/ioutil"'], imports: ['import "io"']}
- id: go-ioutil-read-all
  valid:
    - "import \"example.com/ioutil\"\n\nvar read = ioutil.ReadAll"
    - "import \"io/ioutil\"\n\nfunc f(ioutil T) { ioutil.ReadAll(r) }"
  cases:
    - before: "import \"io/ioutil\"\n\nvar data, err = ioutil.ReadAll(r)"
      after: "import \"io\"\n\nvar data, err = io.ReadAll(r)"
    - before: "import util \"io/ioutil\"\n\nvar read = util.ReadAll"
      after: "import \"io\"\n\nvar read = io.ReadAll"

- id: go-ioutil-nop-closer
  language: go
  message: Use io.NopCloser.
  rule: {pattern: ioutil.NopCloser}
  fix: io.NopCloser
  metadata: *to-io
- id: go-ioutil-nop-closer
  valid: ["import \"example.com/ioutil\"\n\nvar body = ioutil.NopCloser(r)"]
  cases:
    - before: "import \"io/ioutil\"\n\nvar body = ioutil.NopCloser(r)"
      after: "import \"io\"\n\nvar body = io.NopCloser(r)"

- id: go-ioutil-discard
  language: go
  message: Use io.Discard.
  rule:
    pattern: ioutil.Discard
    # The two are equal values in different variables.
    not:
      inside:
        stopBy: {not: {kind: parenthesized_expression}}
        any:
          - pattern: "&$_"
          - {kind: expression_list, inside: {kind: assignment_statement, field: left}}
  fix: io.Discard
  metadata: *to-io
- id: go-ioutil-discard
  valid:
    - "import \"io/ioutil\"\n\nfunc f() { ioutil.Discard = w }"
    - "import \"io/ioutil\"\n\nvar p = &(ioutil.Discard)"
  cases:
    - before: "import \"io/ioutil\"\n\nfunc f() { w = ioutil.Discard }"
      after: "import \"io\"\n\nfunc f() { w = io.Discard }"

- id: go-ioutil-read-file
  language: go
  message: Use os.ReadFile.
  rule: {pattern: ioutil.ReadFile}
  fix: os.ReadFile
  metadata: &to-os
    astedit: {given: ['import "io/ioutil"'], imports: ['import "os"']}
- id: go-ioutil-read-file
  valid: ["import \"example.com/ioutil\"\n\nvar read = ioutil.ReadFile"]
  cases:
    - before: "import \"io/ioutil\"\n\nvar data, err = ioutil.ReadFile(name)"
      after: "import \"os\"\n\nvar data, err = os.ReadFile(name)"

- id: go-ioutil-write-file
  language: go
  message: Use os.WriteFile.
  rule: {pattern: ioutil.WriteFile}
  fix: os.WriteFile
  metadata: *to-os
- id: go-ioutil-write-file
  valid: ["import \"example.com/ioutil\"\n\nvar write = ioutil.WriteFile"]
  cases:
    - before: "import \"io/ioutil\"\n\nvar err = ioutil.WriteFile(name, data, 0o600)"
      after: "import \"os\"\n\nvar err = os.WriteFile(name, data, 0o600)"

- id: go-ioutil-temp-file
  language: go
  message: Use os.CreateTemp.
  rule: {pattern: ioutil.TempFile}
  fix: os.CreateTemp
  metadata: *to-os
- id: go-ioutil-temp-file
  valid: ["import \"example.com/ioutil\"\n\nvar create = ioutil.TempFile"]
  cases:
    - before: "import \"io/ioutil\"\n\nvar file, err = ioutil.TempFile(dir, name)"
      after: "import \"os\"\n\nvar file, err = os.CreateTemp(dir, name)"

- id: go-ioutil-temp-dir
  language: go
  message: Use os.MkdirTemp.
  rule: {pattern: ioutil.TempDir}
  fix: os.MkdirTemp
  metadata: *to-os
- id: go-ioutil-temp-dir
  valid: ["import \"io/ioutil\"\n\nvar dir = t.TempDir()"]
  cases:
    - before: "import \"io/ioutil\"\n\nvar dir, err = ioutil.TempDir(parent, name)"
      after: "import \"os\"\n\nvar dir, err = os.MkdirTemp(parent, name)"

- id: go-ioutil-read-dir
  language: go
  message: Use os.ReadDir.
  utils:
    the-list: {pattern: $LIST}
    mentions-the-list: {has: {stopBy: end, matches: the-list}}
    # What both kinds of entry can do: `entry.Name()` and `entry.IsDir()`.
    asked-what-both-know:
      inside: {kind: selector_expression, field: operand, has: {field: field, regex: ^(Name|IsDir)$}}
    harmless-use:
      any:
        - inside: {kind: argument_list, inside: {pattern: len($_)}}
        - inside: {kind: index_expression, field: operand, matches: asked-what-both-know}
        - inside: {kind: range_clause, field: right, not: {has: {field: left, has: {nthChild: 2}}}}
        - inside:
            kind: range_clause
            field: right
            pattern: {context: "for $_, $ENTRY := range $_ {}", selector: range_clause}
            not: {precedes: {has: {stopBy: end, pattern: $ENTRY, not: {matches: asked-what-both-know}}}}
    # `:=` would only assign to a variable that its scope already has.
    declares-the-list:
      not:
        any:
          - follows: {stopBy: end, matches: mentions-the-list}
          - inside:
              stopBy: end
              has:
                any: [{kind: parameter_list}, {kind: expression_list}, {kind: receive_statement}]
                matches: mentions-the-list
    # With an error, os.ReadDir may give some entries where ioutil.ReadDir gave none.
    stops-on-error:
      any:
        - pattern: require.NoError($_, $ERR)
        - kind: if_statement
          not: {has: {field: initializer, pattern: $_}}
          all:
            - has: {field: condition, pattern: $ERR != nil}
            - has:
                field: consequence
                not: {matches: mentions-the-list}
                has:
                  has:
                    any:
                      - kind: return_statement
                      - kind: continue_statement
                      - kind: break_statement
                      - {kind: expression_statement, regex: '^(panic|os\.Exit|\w+\.(Fatal|Panic|Skip)(f|ln)?)\('}
  rule:
    pattern: ioutil.ReadDir
    inside:
      kind: call_expression
      field: function
      inside:
        kind: expression_list
        inside:
          any:
            - pattern: _, $_ := $_
            - pattern: _, $_ = $_
            - all:
                - pattern: $LIST, $ERR := $_
                - inside: {kind: statement_list}
                - precedes: {stopBy: {not: {kind: comment}}, matches: stops-on-error}
                - matches: declares-the-list
                - not: {precedes: {stopBy: end, has: {stopBy: end, matches: the-list, not: {matches: harmless-use}}}}
  fix: os.ReadDir
  metadata: *to-os
- id: go-ioutil-read-dir
  valid:
    - "import \"io/ioutil\"\n\nvar list = ioutil.ReadDir"
    - "import \"io/ioutil\"\n\nfunc f() ([]T, error) { return ioutil.ReadDir(dir) }"
    - "import \"io/ioutil\"\n\nfunc f() int { all, _ := ioutil.ReadDir(dir); return len(all) }"
    - |
      import "io/ioutil"

      func f() {
      	all, err := ioutil.ReadDir(dir)
      	if err != nil {
      		return
      	}
      	for _, one := range all {
      		show(one.Name(), one.Size())
      	}
      }
  cases:
    - before: "import \"io/ioutil\"\n\nfunc f() { _, err = ioutil.ReadDir(dir) }"
      after: "import \"os\"\n\nfunc f() { _, err = os.ReadDir(dir) }"
    - before: |
        import "io/ioutil"

        func f() {
        	all, err := ioutil.ReadDir(dir)
        	if err != nil {
        		return
        	}
        	for _, one := range all {
        		show(one.Name(), len(all))
        	}
        }
      after: |
        import "os"

        func f() {
        	all, err := os.ReadDir(dir)
        	if err != nil {
        		return
        	}
        	for _, one := range all {
        		show(one.Name(), len(all))
        	}
        }
