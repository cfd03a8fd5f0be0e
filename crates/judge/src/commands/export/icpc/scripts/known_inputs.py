# Accepts exactly the inputs that satisfied the problem's [input] description when it was exported.
# To add or change a test, do so in the original problem, and export it again.
import hashlib
import sys

KNOWN = """
HASHES
"""

if hashlib.sha256(sys.stdin.buffer.read()).hexdigest() in KNOWN.split():
    sys.exit(42)
print("this input is not one of those that were validated on export", file=sys.stderr)
sys.exit(43)
