name: Larkspur Outfitters
tone: warm, plain and brief
