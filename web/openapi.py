"""Print the API's description, from which `npm run client` makes the console's types."""

import json
import sys

from greenroom_gateway.http.endpoints import public_endpoints
from greenroom_gateway.http.openapi import describe

json.dump(describe(public_endpoints()), sys.stdout)
