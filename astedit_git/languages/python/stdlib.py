"""The names of the standard library's modules in Python 3.11 to 3.15.

`sys.stdlib_module_names` would put an import in another place under another interpreter.
"""

_NAMES = """
    _thread abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop
    base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop
    collections colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg
    crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings
    ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath
    getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp
    importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap
    marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath
    nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil
    platform plistlib poplib posix posixpath pprint profile profiling pstats pty pwd py_compile pyclbr pydoc
    pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select
    selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
    sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig
    syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token
    tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib
    uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile
    zipimport zlib zoneinfo
"""
MODULES = frozenset(_NAMES.split())

#: Those with public submodules, which importing the package alone may not load.
_PACKAGE_NAMES = """
    asyncio collections compression concurrent ctypes curses dbm distutils email encodings html http importlib json
    lib2to3 logging multiprocessing profiling sqlite3 string tkinter unittest urllib wsgiref xml xmlrpc
"""
PACKAGES = frozenset(_PACKAGE_NAMES.split())


def may_need_loading(path: tuple[str, ...]) -> bool:
    """Whether a dotted name may be a submodule that is not there until it is imported. `os.path` always is there."""
    if path[0] not in MODULES:
        return True
    return path[0] in PACKAGES and (path[-1].islower() or path[:-1] == ("xml", "etree"))


#: Only some platforms or builds have these, or importing them does something.
_NOT_EVERYWHERE = """
    antigravity crypt ctypes curses dbm fcntl grp idlelib msilib msvcrt nis nt ossaudiodev posix pty pwd readline
    resource spwd sqlite3 ssl syslog termios this tkinter tty turtle winreg winsound
"""


def is_everywhere(module: tuple[str, ...]) -> bool:
    return bool(module) and module[0] in MODULES and module[0] not in _NOT_EVERYWHERE.split()
